import { Files } from "../host/files.js";
import { buildConcerns, buildModel } from "./build.js";
import { createServices } from "./module.js";

export const services = createServices();

/** Files that are only in memory. */
export class TextFiles extends Files {
  constructor(texts) {
    super("/project");
    this.texts = texts;
  }
  readText(path) {
    return this.texts[this.shown(path)];
  }
  kind(path) {
    return this.readText(path) === undefined ? undefined : "file";
  }
  real(path) {
    return this.absolute(path);
  }
}

/** The first text imports the others. */
export function ddd(first, ...others) {
  const named = others.map((text, index) => [`${index + 1}.ddd`, text]);
  const imports = named.map(([name]) => `import "${name}"`).join(" ");
  return buildModel(new TextFiles({ "0.ddd": first + imports, ...Object.fromEntries(named) }), "0.ddd");
}

const library = `pattern Retry(attempts: int as MAX, pause: duration as PAUSE) { observes [n] invariant Bounded \`n <= attempts\` }`;

export function intent(...texts) {
  const own = Object.fromEntries(texts.map((text, index) => [`${index}.intent`, text]));
  return buildConcerns(new TextFiles({ ...own, "library.intent": library }), Object.keys(own), ["library.intent"]);
}

/** Analyses text in which `▸` marks where the only diagnostic should be, and gives that diagnostic as `code: message`. */
export async function diagnosticAtMark(analyse, marked) {
  const { diagnostics } = await analyse(marked.replace("▸", ""));
  const before = marked.slice(0, marked.indexOf("▸")).split("\n");
  const expected = `${before.length}:${before.at(-1).length + 1}`;
  return diagnostics
    .map(({ code, message, location }) => {
      const place = `${location.line}:${location.column}`;
      return `${place === expected ? "" : `(at ${place}, not ${expected}) `}${code}: ${message}`;
    })
    .join("\n");
}

/** The same value without its locations, to compare what two texts mean. */
export function meaning(value) {
  const plain = (key, inner) =>
    /[lL]ocation$|^layersExhaustive$/.test(key) ? undefined : inner instanceof Map ? [...inner] : inner;
  return JSON.parse(JSON.stringify(value, plain));
}

export const fullModel = String.raw`// A whole application, as a code generator reads it.
enum Currency { EUR, USD }
function vat(net: int): int = net * 21 / 100

requirement US-001 {
  type: UserStory
  title: "A customer can pay { for a basket"
  status: InProgress, priority: 1
}
requirement AC-001 parent US-001 { type: AcceptanceCriteria  title: "A declined card leaves the order open" }
requirement Audit { title: "Everything is logged" type: BusinessReq proof { gates [ "validate_passes", ] critical } }
solution SOL-001 for US-001 { title: "The order owns it" entitles [ Sales.Checkout.Order.pay, Card, api, Public ] }
testCase TC-001 verifies AC-001 { covers [ Sales.Checkout.Order.settle, Sales.Checkout.Orders, Money ] }
testCase TC-002 verifies US-001 { covers [ Sales.Checkout.Paid, Sales.Checkout.Unpaid, Sales.Checkout.refund ] }
testCase Logged verifies Audit { evidence { test "logs" in "Audit" tagged } }

valueobject Money {
  amount: decimal
  invariant amount >= 0
  test "adds up" verifies TC-001 { expect Money { amount: 1 }.amount == 1 }
}

system Shop {
  user { id: string  role: string }
  subdomain Sales {
    context Checkout with scaffold {
      event Paid { order: Order id, type: UseCase, title: string }
      abstract aggregate Account { requirement: string  solution: int? }
      aggregate Card extends Account shape: embedded with crudish(updateOnly: true, names: { a: 1 }) {
        context: string
        view: List<string>
        invariant view.length > context
        event: string = "}"
      }
      aggregate Order {
        verifies: bool
        api: string
        derived label: string = ~Order {id} {total, number, ::currency/USD "{x}} \{ } {paid ? ~yes {"}"}~ : "~"}~
        invariant total > view
        private operation settle(system: string, aggregate: Card) when total == Money { amount: 0 } { paid := true }
        operation pay() { /* } */ emit Paid { order: id } }
        function due(): bool = !paid
        test "stays open when declined" verifies TC-001 as { role: "clerk" } {
          let order = Order.create({ title: "x", type: UseCase })
          expect pattern.test("x")
        }
        test "is unlinked" {}
      }
      repository Orders for Order { find open(): Order[] where paid == false }
      repository Cards for Card
      view Unpaid = Order where !paid
      workflow refund(order: Order) transactional { step { order.pay() } }
      domainService Pricing { operation quote(): Money { return 1 }  test "quotes" verifies Logged {} }
      test "pays across aggregates" verifies TC-002 {}
      test "cards are accounts" for Card verifies TC-002 {}
    }
  }
  api Public from Sales
  storage primary { type: postgres }
  ui Web {
    api Shop: Public
    page Home { title: "Home"  body: Stack { text "See shop.ddd" { size: 2 } } }
  }
  deployable api { contexts: [Checkout], platform: node { framework: hono }, serves: Public }
  deployable webApp { platform: "react"  ui: Web { Shop: api } }
  test e2e "pays for a basket" against api verifies TC-002 { api.orders.pay() /* ui.click() */ }
  test e2e "clicks through" against api verifies TC-002 { ui.orders.open() }
}

test e2e "shows the basket" against webApp verifies TC-001 {}
`.replaceAll("~", "`");

export const fullIntent = `// Every construct of the language.
concern Layering {
    layer presentation { [routes] }
    layer domain { [domain] }
    layers exhaustive
}

pattern Bulkhead(limit: int as MAX_CONCURRENT, name: string) {
    observes [in_flight]
    invariant NeverOverLimit \`in_flight \\in 0..limit\`
    step OneAtATime \`in_flight' <= in_flight + 1\`
    reachable Saturated \`in_flight = limit\`
}

concern Payments {
    use Layering.domain // of another concern

    scope gateways { [StripeClient, AdyenClient] }
    scope clients { [*Client] within [payments] }
    scope boundary { only [payments] accesses gateways within features.cart }

    constraint isolation {
        [services, jobs] must_not depend_on gateways transitively ignoring types
        domain must_not reference [SessionCookie, Auth*]
        [services] except [services.legacy] must_depend_on package "pg"
        *Handler must_reference [optional Logger, global "fetch"]
        *Client occur_only_in [payments, cold-storage]
        StripeClient must_implement PaymentGateway
        domain must_only depend_on "shared/**"
        "features/*" must_be independent
        services must_be acyclic
        only payments accesses boundary
    }

    constraint features {
        for each feature in "features/*" {
            feature must_be accessed_through "features/{feature}/index.ts"
            [decorated "Controller" within feature] must_be named "*Controller"
        }
        workspace "@acme/*" must_be acyclic by module
        services must_be reachable from routes as written
        services must_have dependents >= 1 in tagged "scope:shared" except dependency "dev"
        allow "web/old.ts" -> "db/pool.ts" until "2027-06-30" because "It is being rewritten."
        because "Gateways fail."
        severity warning
        includeTests
    }

    apply Retry(attempts: 3, pause: 2m) to Router.send
    apply Bulkhead(limit: 4, name: "pool") to Uploader.pool {
        refines "tla/Pool.tla"
        with { in_flight: \`Cardinality(busy)\`, MAX_CONCURRENT: SLOTS, WAIT: 2000ms }
    }

    decided because { "Gateways fail." "Retries stay safe." }
    rejected alternatives { retry_only: "Requests pile up." }
    revisit when {
        "A third gateway is added" if count(*Gateway) > 2
        "The team doubles"
    }
}
`;
