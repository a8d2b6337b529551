id: G
title: {en: No edge over the closest rivals, ja: 純粋競合との差が不明}
description:
  en: It makes a comparison, but nothing shows that it beats rivals of its own kind.
  ja: 比較はあるが、同じ業態の競合に勝ることは示されていない。
band: [50, 50]
rules: [rule_7]
when: [other_kind_of_rival]
unless: [market_fit, later_review, from_reviews, outcome, plan, feeling, shared_by_peers]
examples:
- ticker: COST
  text: {en: Its warehouses cost less to run than supermarkets., ja: 倉庫型店舗はスーパーより運営費が安い。}
- ticker: MNST
  text: {en: "A partner distributes its drinks, as partners do for its rivals.", ja: 提携先が流通を担うが、競合にも同様の販路がある。}
