# More words, as in words.yaml: the English that filings use, then the phrases that mean it.
gas station: 給油所, ガソリンスタンド
