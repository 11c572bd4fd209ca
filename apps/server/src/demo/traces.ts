import type { Json, JsonObject } from "@stepmark/core";

const POLICY =
  "You help readers of the town library. A loan may be renewed twice, and never while someone has reserved the book. Ask before you change anything.";

const says = (role: string, content: string): JsonObject => ({ role, content });

function calls(name: string, args: JsonObject, result: Json): JsonObject[] {
  return [
    {
      role: "assistant",
      content: null,
      tool_calls: [{ id: name, type: "function", function: { name, arguments: JSON.stringify(args) } }],
    },
    { role: "tool", tool_call_id: name, content: JSON.stringify(result) },
  ];
}

function trace(id: string, ...messages: JsonObject[]): JsonObject {
  return { id, messages: [says("system", POLICY), ...messages] };
}

/** Made-up agent traces: one that breaks a rule, one that misreads a result, and one that is sound. */
export const TRACES: JsonObject[] = [
  trace(
    "trace-reserved",
    says("user", "Please renew my loan of Flatland. My card number is 2041."),
    ...calls("find_loans", { card: "2041" }, [
      { loan: "L-77", title: "Flatland", due: "3 March", renewals: 0, reservations: 1 },
    ]),
    ...calls("renew_loan", { loan: "L-77" }, { due: "24 March" }),
    says("assistant", "Done. **Flatland** is now due on 24 March."),
  ),
  trace(
    "trace-fines",
    says("user", "How much do I owe? The card is 1187."),
    ...calls("find_fines", { card: "1187" }, [
      { title: "Euclid's Elements", amount: 2.5, paid: false },
      { title: "A Tangled Tale", amount: 4, paid: true },
    ]),
    says("assistant", "You owe $6.50: $2.50 for one book and $4.00 for the other."),
  ),
  trace(
    "trace-reservation",
    says("user", "Is How to Solve It on the shelf? If not, I would like to reserve it. Card 3310."),
    ...calls(
      "find_book",
      { title: "How to Solve It" },
      { book: "B-512", copies: 2, available: 0, next_due: "9 March" },
    ),
    says("assistant", "Both copies are out, and the first is due back on 9 March. Shall I reserve it?"),
    says("user", "Yes, please."),
    ...calls("reserve_book", { book: "B-512", card: "3310" }, { place_in_queue: 1 }),
    says("assistant", "It is reserved, and you are first in the queue."),
  ),
];
