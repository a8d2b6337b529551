id: rule_11
title: {en: The market rewards this position, ja: 業界構造との合致}
question:
  en: Does the structure of the market reward this company's particular position?
  ja: 市場の構造が、この会社固有のポジションに報いるか。
guidance:
  en: The report must analyse the market and then match the company to it. This adds 40 points, and no advantage reaches 90 without it.
  ja: 市場構造を分析したうえで、会社のポジションと対応づける必要がある。40点の加点で、これがなければ90点には届かない。
needed_for_top: true
tests:
- when: [market_fit]
  verdict: pass
  points: 40
  reason:
    en: It explains how the market works, and why that favours this company's position.
    ja: 市場の構造を説明し、それがこの会社のポジションに有利に働く理由を述べている。
would_raise:
  en: Explain what decides who wins in this market, and why that favours this position.
  ja: この市場で勝敗を決める要因と、それがこのポジションに有利な理由を説明する。
examples:
- verdict: pass
  ticker: ORLY
  text: {en: "In a market of small independents where delivery speed wins, the densest network gains.", ja: 小さな独立店が多く配送の速さで決まる市場では、最も密な拠点網が勝つ。}
