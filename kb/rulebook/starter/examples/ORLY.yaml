# Scores by the portfolio manager in YH-05/finance. The wording is model-written.
- ticker: ORLY
  company: O'Reilly
  number: 1
  claim:
    en: Frequent restocking built for professional repair shops makes it costly for them to leave O'Reilly.
    ja: 整備工場向けに築いた頻繁な補充体制のため、顧客はO'Reillyから乗り換えにくい。
  support:
    en: Said to have concentrated on professional customers since 1957, O'Reilly restocks five days a
      week, often several times a day, from 28 distribution centres and 383 hubs. AutoZone is estimated
      at two or three days a week and Advance Auto Parts at one. Mechanics are paid per job, so waiting
      for parts costs them income, and a customer survey ranks O'Reilly well ahead on availability.
    ja: 1957年から業者向けに注力してきたとされるO'Reillyは、物流拠点28とハブ店383から週5日、日に何度も補充する。AutoZoneは推定で週2〜3日、Advance Auto Partsは週1日である。整備士は出来高払いなので部品待ちは減収に直結し、顧客調査でも在庫の豊富さで他社に差をつける。
  score: 70
  link:
    en: Loyal trade customers underpin the 4.5% same-store part of 6.0% sales growth and 0.5% from margins.
    ja: 離れにくい業者客が、6.0%増収のうち既存店の4.5%と、利益率による0.5%を支える。
  link_score: 50
  patterns:
  - V
  reason:
    en: Availability is what mechanics buy on, and O'Reilly restocks more often than AutoZone. Calling
      it a trade specialist is wrong, as retail is the larger business; for that reason the link explains
      only part of total growth.
    ja: 整備士は在庫の有無で仕入先を選び、補充頻度はAutoZoneを上回る。個人向けのほうが大きいため業者専業とするのは誤りで、接続は成長の一部しか説明しない。
- ticker: ORLY
  company: O'Reilly
  number: 2
  claim:
    en: Local economies of scale and a strategy of clustering stores speed up O'Reilly's share gains.
    ja: 地域ごとの規模の利点と集中出店の戦略が、O'Reillyのシェア拡大を速めている。
  support:
    en: The market has about 35,000 stores, mostly independents, and is not growing in store count. Existing
      distribution centres and hubs let O'Reilly open profitably even in thinly populated areas, and its
      150–200 openings a year add 40–60 basis points of share. Sales per store show no cannibalisation,
      and the Northeast and Florida still have room.
    ja: 市場の店舗数は約35,000で増えておらず、多くは独立店である。O'Reillyは手持ちの物流拠点とハブ店を使って人口の少ない土地でも採算が取れ、年150〜200店の出店でシェアを40〜60bp積み増す。1店当たり売上に食い合いは見られず、北東部やフロリダには空きが残る。
  score: 90
  link:
    en: The network makes new stores pay, delivering their 1.5% part of 6.0% sales growth.
    ja: 物流網が新店の採算を確保し、6.0%増収のうち出店分の1.5%を生む。
  link_score: 70
  patterns:
  - IV
  - F
  reason:
    en: Scale, density and the existing network are real strengths in a business of frequent deliveries,
      with territory still open. Clustering is a strategy and should not be in the title. The link is
      direct, but the advantage alone does not justify 1.5%.
    ja: 頻繁な配送が要る事業で、規模・密度・既存網は本物の強みであり、出店余地も残る。集中出店は戦略なので題名に含めるべきでない。
- ticker: ORLY
  company: O'Reilly
  number: 3
  claim:
    en: Own-label products, over half of sales, protect O'Reilly's margins and give it pricing freedom.
    ja: 売上の半分超を占める自社ブランド品が、O'Reillyの利幅を守り、値付けの自由を生む。
  support:
    en: Own labels are made by contractors and sold at three price levels. O'Reilly has more than 815
      suppliers, the top five making up 24%, and the report argues that more own label means less reliance
      on any one of them. Its gross-margin gap between trade and retail is about 500 basis points, against
      about 1,000 at AutoZone.
    ja: 自社ブランド品は外部に生産を任せ、3段階の価格で売る。仕入先は815社超で上位5社は24%にとどまり、自社ブランドが増えるほど特定の先に頼らずに済むとレポートは論じる。業者向けと個人向けの粗利率の差は約500bpで、AutoZoneは約1,000bpである。
  score: 50
  link:
    en: Control over product cost supports the 0.5% margin contribution and, moderately, sales growth.
    ja: 原価を管理しやすいことが利益率による0.5%を支え、増収にも中程度効く。
  link_score: 70
  patterns: []
  reason:
    en: Easier cost control is reasonably supported. Inferring lower supplier dependence is a leap without
      supplier counts by product type. Bargaining power and quality would help margin and share.
    ja: 原価を管理しやすい点は一定の裏付けがある。仕入先への依存が下がるとするのは、品目別の社数がなく飛躍である。交渉力と品質は利幅とシェアに効く。
- ticker: ORLY
  company: O'Reilly
  number: 4
  claim:
    en: Specialising in trade customers since its founding has given O'Reilly a stable workforce and culture
      and close customer ties.
    ja: 創業以来の業者向け専念が、O'Reillyに安定した人材と社風、顧客との深い関係をもたらした。
  support:
    en: Average service exceeds 20 years for senior managers, 16 for corporate managers and 14 for district
      managers. The company promotes from within, hires for attitude to service and certifies its parts
      staff. The report says this builds personal trust with local garages, unlike retail-born AutoZone
      or diversified Genuine Parts.
    ja: 平均勤続は上級幹部が20年超、本社管理職が16年超、地区責任者が14年超である。登用は社内からで、採用は接客姿勢を重んじ、部品担当には認定試験がある。個人向け出身のAutoZoneや多角化したGenuine
      Partsと違い、地元の整備工場と個人的な信頼を築けるという。
  score: 50
  link:
    en: Trusted relationships win more of each customer's spending, supporting 6.0% sales growth and,
      moderately, margins.
    ja: 信頼関係で顧客ごとの取引が増え、6.0%増収を支え、利益率にも中程度効く。
  link_score: 70
  patterns: []
  reason:
    en: The evidence on people and culture is fair but applies to both businesses. The specialisation
      premise ignores the larger retail side. Deeper relationships do matter for share of trade spending.
    ja: 人材と社風の根拠は妥当だが、両方の事業に当てはまる。専業という前提は、より大きい個人向けを無視している。関係の深さは取引拡大に効く。
- ticker: ORLY
  company: O'Reilly
  number: 5
  claim:
    en: O'Reilly's ability to keep buying small operators in a fragmented market secures steady share
      gains.
    ja: 分散した市場で小さな同業を買い続ける力が、O'Reillyの着実なシェア拡大を支える。
  support:
    en: Many of the market's roughly 35,000 stores are independents whose owners are ageing or struggling.
      O'Reilly says it buys a few stores almost every month, and its deals range from 1,342 stores in
      2008 to 23 in January 2024. Its distribution network, customer ties and long-serving staff are said
      to ease integration.
    ja: 約35,000店の市場には、店主の高齢化や経営難を抱える独立店が多い。O'Reillyはほぼ毎月数店を買っていると説明し、案件は2008年の1,342店から2024年1月の23店まで幅がある。物流網、顧客との関係、勤続の長い社員が統合を容易にするという。
  score: 90
  link:
    en: Small purchases supply part of the 1.5% from new stores within 6.0% sales growth.
    ja: 小口の買収が、6.0%増収のうち出店分1.5%の一部をまかなう。
  link_score: 70
  patterns:
  - IV
  reason:
    en: The trade market is especially fragmented, so targets are plentiful, and density and relationships
      give O'Reilly an edge in buying and integrating them. The link is sound but its size is unknown.
    ja: 業者向け市場は特に分散しており対象は豊富で、密度と顧客関係が買収と統合を有利にする。接続は妥当だが大きさは不明である。
- ticker: ORLY
  company: O'Reilly
  number: 6
  claim:
    en: O'Reilly can keep creating value in both the trade and retail halves of a fragmented market.
    ja: O'Reillyは、分散した市場の業者向けと個人向けの双方で価値を生み続けられる。
  support:
    en: The addressable market is $130–140bn and has grown 4.2% a year in trade and 4.3% in retail. The
      range, restocking and advice developed for mechanics are said to carry over to retail customers.
      Online sales (13% in 2021, a forecast 15% in 2025) and electric vehicles are seen as limited threats.
    ja: 対象市場は1,300億〜1,400億ドルで、業者向けは年4.2%、個人向けは年4.3%伸びてきた。整備士向けに磨いた品ぞろえ、補充、助言は個人客にも通用するという。ネット販売（2021年13%、2025年予想15%）と電気自動車の脅威は小さいとみる。
  score: 30
  link:
    en: A resilient market and little direct rivalry with chains or online sellers help, moderately, to
      sustain sales growth and margins.
    ja: 底堅い市場と、大手やネットとの正面衝突の少なさが、増収の持続と利幅の維持に中程度効く。
  link_score: 30
  patterns: []
  reason:
    en: It is not shown that strengths with mechanics transfer to retail, where rivals are many and customers
      differ; only network density clearly does. After some 40 years in retail, growth follows the wider
      parts market.
    ja: 整備士向けの強みが、競合が多く客層も違う個人向けに通じるとは示されていない。個人向けの成長は部品市場全体並みである。
