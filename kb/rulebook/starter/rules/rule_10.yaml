id: rule_10
title: {en: Evidence from what was declined, ja: 見送り・撤退の実例}
question:
  en: Is there evidence from things that were declined, abandoned or failed?
  ja: 見送り・撤退・失敗の実例による裏付けがあるか。
guidance:
  en: Deals walked away from and projects stopped show that a discipline is real, and add 10 to 20 points.
  ja: 断念した買収や中止した案件は規律が本物である証拠となり、10〜20点の加点。
tests:
- when: [declined]
  unless: [outcome, plan]
  verdict: pass
  points: 20
  reason:
    en: It cites something declined, abandoned or failed, which shows the discipline at work.
    ja: 見送り・撤退・失敗の実例があり、規律が働いていることがわかる。
would_raise:
  en: Cite a deal, customer or project that the company turned down, and why.
  ja: 会社が見送った案件・顧客・計画と、その理由を挙げる。
examples:
- verdict: pass
  ticker: CHD
  text: {en: It studied four takeovers in a year and declined them all., ja: 1年に4件の買収を検討し、すべて見送った。}
