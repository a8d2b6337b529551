# What node 4 might hand on for a short note on an invented company.
ticker: TRNW
company: Tarnwick Supply, Inc.
report_source: note.md
run:
  id: run-1
  started_at: 2025-05-14T09:00:00Z
  language: en
  as_of: 2025-05-14
  rulebook_version: starter-0123456789
  filings: [{id: abc, name: 10-K.htm, form: 10-K, period_end: 2024-12-31}]
thesis_warnings: ["#3 first appears in a later review."]
claims:
- id: 1
  claim_type: competitive_advantage
  claim: A dense branch network gives it a delivery cost that Corvane cannot match.
  descriptive_label: Branch density
  source: {quote: A dense branch network gives it a delivery cost that Corvane cannot match., line: 5}
  supported_by_facts: [7]
  cagr_connections: [2]
  rule_evaluation:
    applied_rules: [rule_7, rule_4]
    results:
    - {rule: rule_7, verdict: pass, title: Beats its closest rivals, reasoning: It names a rival., quote: Corvane cannot match}
    - {rule: rule_4, verdict: fail, title: Backed by numbers, reasoning: No cost is given for either company.}
    confidence: 70
    confidence_before_facts: 70
    confidence_adjustments: []
    overall_reasoning: A named rival and a mechanism, with some proof.
    objections: [The cost gap is asserted and never measured.]
    would_raise: [Give the delivery cost per order for both companies.]
    patterns: [{pattern: V, title: "A named rival, a specific difference", band: [70, 70], reasoning: It is set against Corvane.}]
    judge: local judge
- id: 2
  claim_type: cagr_connection
  claim: Each new branch lowers delivery cost, which lifts operating margin.
  descriptive_label: Density to margin
  source: {quote: "Each new branch lowers delivery cost, which lifts operating margin.", line: 5}
  source_advantage: 1
  rule_evaluation:
    applied_rules: [rule_5]
    results: [{rule: rule_5, verdict: pass, reasoning: Two steps reach margin.}]
    confidence: 90
    confidence_before_facts: 90
    confidence_adjustments: []
    overall_reasoning: A short route that filings can confirm.
- id: 3
  claim_type: competitive_advantage
  claim: Its outstanding service contracts create switching costs.
  descriptive_label: Service contracts
  source: {quote: "**Contracts.** Its outstanding service contracts create switching costs.", line: 7}
  supported_by_facts: [6]
  rule_evaluation:
    applied_rules: [rule_3, rule_6]
    results:
    - {rule: rule_3, verdict: fail, title: Not shared by peers, reasoning: Most distributors sign such contracts.}
    - {rule: rule_6, verdict: fail, title: Central and hard to copy, reasoning: It is an accessory to the parts business.}
    confidence: 10
    confidence_before_facts: 50
    confidence_adjustments:
    - {source: contradicted, delta: -40, facts: [6], reasoning: "Rule 9: it rests on facts that the filings contradict: #6 7.8%."}
    overall_reasoning: Thinly proven.
    objections: [Nothing shows that peers lack such contracts.]
- id: 4
  claim_type: factual_claim
  claim: It spent $69 million on buybacks in 2024.
  source: {quote: It spent $69 million on buybacks in 2024., line: 3}
  stated: $69 million
  reading: {metric: Repurchases of common stock, period: FY2024}
  verification_status: contradicted
  verification_attempted: [10-K.htm]
  what_would_verify: null
  confidence_impact: critical
  filed_value: $96.0 million
  diagnosis: {slip: transposed_digits, explanation: Two digits are swapped.}
  evidence:
  - {filing: 10-K.htm, section: Item 8, title: Statements of Cash Flows, headers: "Year Ended December 31, 2024", unit: In thousands,
     quote: "Repurchases of common stock | (96,000) | (70,000)", value: "$96,000 thousand"}
- id: 5
  claim_type: factual_claim
  claim: 1Q25 sales were $478 million.
  source: {quote: 1Q25 sales were $478 million., line: 3}
  stated: $478 million
  verification_status: unverifiable
  unverifiable_reason: period_not_covered
  verification_attempted: [10-K.htm]
  what_would_verify: The 10-Q for the quarter ended March 2025
  confidence_impact: none
- id: 6
  claim_type: factual_claim
  claim: Services earned a margin of 7.8% in 2024.
  source: {quote: Services earned a margin of 7.8% in 2024., line: 7}
  stated: 7.8%
  reading: {metric: operating margin, period: FY2024, scope: Services}
  affected_claims: [3]
  verification_status: contradicted
  verification_attempted: [10-K.htm]
  what_would_verify: null
  confidence_impact: critical
  filed_value: 6.3%
  diagnosis: {slip: wrong_period, explanation: This is FY2023's figure.}
  evidence:
  - filing: 10-K.htm
    quote: Services | 22,400 | 25,900
    value: 6.3%
    formula: 22,400 ÷ 356,300 = 6.3%
    inputs:
    - {filing: 10-K.htm, section: Item 8, title: Operating income by segment, headers: "2024", unit: in thousands, quote: "Services | 22,400 | 25,900", value: "$22,400 thousand"}
    - {filing: 10-K.htm, section: Item 8, title: Net sales by segment, headers: "2024", unit: in thousands, quote: "Services | 356,300 | 331,500", value: "$356,300 thousand"}
- id: 7
  claim_type: factual_claim
  claim: It operated 312 branches.
  source: {quote: It operated 312 branches., line: 5}
  stated: "312"
  affected_claims: [1]
  verification_status: verified
  verification_attempted: [10-K.htm]
  what_would_verify: null
  confidence_impact: none
  evidence: [{filing: 10-K.htm, section: Item 1, quote: We operated 312 branches in 27 states., value: "312"}]
- id: 8
  claim_type: factual_claim
  claim: Our price target is $125.
  source: {quote: Our price target is $125., line: 1}
  stated: $125
  verification_status: unverifiable
  unverifiable_reason: forecast
  verification_attempted: []
  what_would_verify: null
  confidence_impact: none
