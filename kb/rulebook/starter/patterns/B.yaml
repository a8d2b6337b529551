id: B
title: {en: Peers have it too, ja: 業界共通の能力}
description:
  en: The trait is useful, but comparable companies can say the same.
  ja: 有用ではあるが、同業他社も同じことが言える。
band: [20, 30]
rules: [rule_3]
when: [commonplace]
unless: [named_rival, measured_gap, market_fit]
examples:
- ticker: LLY
  text: {en: It has sales staff and customer relationships all over the world., ja: 世界中に営業担当と顧客との関係を持つ。}
- ticker: COST
  text: {en: It tailors its range to each country., ja: 国ごとに品ぞろえを合わせている。}
