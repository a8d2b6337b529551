id: E
title: {en: A wrong fact, ja: 事実誤認}
description:
  en: The argument rests on a wrong figure, metric or trend.
  ja: 誤った数値・指標・傾向を根拠にしている。
band: [10, 10]
applies_to: [advantage, link]
rules: [rule_9]
when: [contradicted_fact]
examples:
- ticker: MNST
  text: {en: A rise in gross margin came from mixing it up with operating margin., ja: 粗利率の上昇は、営業利益率との取り違えによるものだった。}
