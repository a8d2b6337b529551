# Model-written claims about eight invented companies. Each makes one claim of each kind.
Aldmoor:
  brand: Aldmoor's brand is trusted by three generations of households, who pay a premium for it.
  lock-in: Customers who build their workflows on Aldmoor face high switching costs and rarely leave.
  scale: Aldmoor's purchasing scale gives it lower unit costs than smaller competitors.
  patents: A large patent portfolio protects Aldmoor's core technology from imitation.
  culture: Aldmoor's culture keeps talented employees loyal and motivated.
Brenwick:
  brand: Strong brand recognition lets Brenwick charge higher prices than private labels.
  lock-in: Migrating away from Brenwick's platform is slow and expensive, which locks clients in.
  scale: Brenwick spreads its fixed costs over the largest volume, so its cost per unit is the lowest.
  patents: Brenwick's proprietary technology is covered by patents that rivals cannot design around.
  culture: An ownership culture among Brenwick's staff holds employee turnover down.
Calloran:
  brand: Calloran has an iconic brand that consumers ask for by name.
  lock-in: Calloran's software is embedded in its customers' operations, making it costly to switch vendors.
  scale: Economies of scale in manufacturing give Calloran a cost advantage over its peers.
  patents: Calloran owns intellectual property and patents that keep competitors out of its niche.
  culture: Calloran attracts and retains the best people thanks to its corporate culture.
Dunmere:
  brand: Decades of advertising have built Dunmere a brand that commands customer loyalty and pricing power.
  lock-in: Long contracts and deep integration create switching costs for Dunmere's customers.
  scale: As the biggest buyer in its industry, Dunmere gets lower prices from suppliers.
  patents: Exclusive patents on its sensor designs give Dunmere a lasting technological lead.
  culture: Dunmere's entrepreneurial culture empowers employees to act quickly.
Elsworth:
  brand: The Elsworth name stands for quality, and that reputation supports premium pricing.
  lock-in: Once installed, Elsworth's systems are painful to replace, so customers stay for years.
  scale: Elsworth's size lets it produce at a lower cost than any rival.
  patents: Elsworth's inventions are shielded by hundreds of patents.
  culture: A loyal, long-serving workforce reflects Elsworth's people-first culture.
Fenhollow:
  brand: Fenhollow's heritage brand gives it a bond with consumers that newcomers lack.
  lock-in: Retraining staff and moving data make it expensive for customers to switch from Fenhollow.
  scale: Greater volume gives Fenhollow scale economies and a lower cost base.
  patents: Patent protection on its formulas stops others from copying Fenhollow's products.
  culture: Fenhollow's team culture produces unusually engaged employees.
Garrowby:
  brand: Shoppers pay more for Garrowby because its brand is the best known in the category.
  lock-in: High switching costs keep Garrowby's installed base of customers captive.
  scale: Garrowby's scale lowers its procurement and production costs below those of competitors.
  patents: Garrowby's patented process cannot legally be used by its rivals.
  culture: Garrowby promotes from within, a culture that keeps its employees committed.
Halvenor:
  brand: Halvenor owns a prestigious brand for which consumers willingly pay a premium.
  lock-in: Clients depend on Halvenor's tools every day, and the cost of changing supplier deters them from leaving.
  scale: Running the largest plants in the industry gives Halvenor the lowest unit costs.
  patents: Halvenor's patents and proprietary know-how block competitors from its technology.
  culture: The culture at Halvenor inspires staff and keeps talent from leaving.
