import type { ComponentChildren, JSX } from "preact";
import type { InvoiceLine, InvoiceParty, ReceivedInvoice } from "../../shared/received-invoice.ts";
import { Icon } from "../components/icon.tsx";
import { kindText, TICK, unitText, type Wording } from "./wording.ts";

type Row = [label: string, value: string | undefined, level?: "total" | "part"];

interface Props {
  invoice: ReceivedInvoice;
  wording: Wording;
}

function words(parts: (string | false | undefined)[], separator = " "): string {
  return parts.filter(Boolean).join(separator);
}

function Part({ title, children }: { title: ComponentChildren; children: ComponentChildren }): JSX.Element {
  return (
    <div class="invoice-part">
      <h2>{title}</h2>
      {children}
    </div>
  );
}

function Rows({ rows }: { rows: Row[] }): JSX.Element | null {
  const stated = rows.filter(([, value]) => value);
  if (stated.length === 0) return null;
  return (
    <dl>
      {stated.map(([label, value, level], index) => (
        <div key={index} data-level={level}>
          <dt>{label}</dt>
          <dd>
            <bdi>{value}</bdi>
          </dd>
        </div>
      ))}
    </dl>
  );
}

function Prose({ text }: { text: string | undefined }): JSX.Element | null {
  return text ? (
    <p class="invoice-prose" dir="auto">
      {text}
    </p>
  ) : null;
}

function Party({ title, party }: { title: string; party: InvoiceParty | undefined }): JSX.Element | null {
  if (!party) return null;
  const rows: Row[] = [
    ["VAT ID", party.vat_id],
    ["Tax number", party.tax_number],
    ["Registration", party.legal_id],
    ["Email", party.email],
  ];
  return (
    <Part title={title}>
      <p dir="auto">{party.name}</p>
      <Prose text={party.address} />
      <Rows rows={rows} />
    </Part>
  );
}

function Checks({ invoice: { problems, due_on_page: place } }: Props): JSX.Element {
  const isFine = place && problems.every(({ kind }) => kind === "line");
  return (
    <ul class="invoice-checks" aria-label="Checks">
      {isFine && (
        <li data-tone="fine">
          <Icon name={TICK} />
          <p>The sums add up, and the amount is on page {place.page}.</p>
        </li>
      )}
      {problems.map(({ severity, message, rule }, index) => (
        <li key={index} data-tone={severity}>
          <Icon name={severity} />
          <p>
            <span class="unseen">{severity}: </span>
            {message} {rule && <small>{rule}</small>}
          </p>
        </li>
      ))}
    </ul>
  );
}

function Payment({ invoice: { payment } }: Props): JSX.Element | null {
  const rows: Row[] = [
    ...(payment?.accounts ?? []).flatMap(({ iban, account_id: id, bic, name }): Row[] => [
      ["IBAN", iban],
      ["Account", id],
      ["BIC", bic],
      ["Holder", name],
    ]),
    ["Debited from", payment?.debited_iban],
    ["Reference", payment?.reference],
  ];
  if (!payment?.terms && rows.every(([, value]) => !value)) return null;
  return (
    <Part title="Payment">
      <Rows rows={rows} />
      <Prose text={payment?.terms} />
    </Part>
  );
}

function Totals({ invoice: { totals = {}, taxes = [], adjustments = [] }, wording }: Props): JSX.Element {
  const { money, number } = wording;
  const unlessZero = (amount = ""): string | undefined => (/[1-9]/.test(amount) ? money(amount) : undefined);
  const itemized = (isCharge: boolean): Row[] =>
    adjustments
      .filter((item) => item.is_charge === isCharge)
      .map(({ reason, amount }) => [reason ?? (isCharge ? "Charge" : "Allowance"), money(amount), "part"]);
  const rows: Row[] = [
    ["Lines", money(totals.lines)],
    ["Allowances", unlessZero(totals.allowances)],
    ...itemized(false),
    ["Charges", unlessZero(totals.charges)],
    ...itemized(true),
    ["Net", money(totals.net), "total"],
    ["Tax", money(totals.tax)],
    ...taxes.map(({ rate, category, base, tax }): Row => {
      return [words([rate ? `${number(rate)}%` : category, base && `of ${money(base)}`]), money(tax), "part"];
    }),
    ["Total", money(totals.gross), "total"],
    ["Prepaid", unlessZero(totals.prepaid)],
    ["Rounding", unlessZero(totals.rounding)],
    ["Due", money(totals.due), "total"],
  ];
  return (
    <Part title="Totals">
      <Rows rows={rows} />
      <Prose text={words([...new Set(taxes.map(({ exemption }) => exemption))], "\n")} />
    </Part>
  );
}

function Line({ line, wording: { money, number } }: { line: InvoiceLine; wording: Wording }): JSX.Element {
  const { quantity, unit_price: price, price_per: per, tax_rate: rate, adjustments = [] } = line;
  const each = price && words([money(price), per && number(per) !== "1" && `per ${number(per)}`]);
  const figures = [
    words([quantity && words([number(quantity), unitText(line.unit)]), each], " × "),
    ...adjustments.map((item) => `${item.is_charge ? "charge" : "allowance"} ${money(item.amount)}`),
    rate && `${number(rate)}% tax`,
    line.role && line.amount && "not counted",
  ];
  return (
    <li>
      <p class="invoice-line">
        <bdi>{line.name ?? line.id}</bdi>
        <bdi>{money(line.amount)}</bdi>
      </p>
      <Prose text={words(figures, " · ")} />
      <Prose text={words([line.description, line.note], "\n")} />
    </li>
  );
}

/** Everything that the XML states, with what is wrong first. */
export function InvoiceFacts(props: Props): JSX.Element {
  const { invoice, wording } = props;
  const { lines = [], notes = [], line_count: count = 0, shortened } = invoice;
  const { date } = wording;
  if (!invoice.standard) return <Checks {...props} />;
  const rows: Row[] = [
    ["Issued", date(invoice.issue_date)],
    ["Due by", date(invoice.due_date)],
    ["Delivered", date(invoice.delivery_date)],
    ["Period", words([date(invoice.period_start), date(invoice.period_end)], " – ")],
    ["Refers to", invoice.preceding_invoice],
    ["Order", invoice.order_reference],
    ["Buyer's reference", invoice.buyer_reference],
    ["Format", words([invoice.standard, invoice.profile], ", ")],
  ];
  return (
    <>
      <Checks {...props} />
      <Part title={words([kindText(invoice), invoice.number])}>
        <Rows rows={rows} />
        <Prose text={shortened && `Too long to show whole: ${shortened.join(", ")}.`} />
      </Part>
      <Party title="Seller" party={invoice.seller} />
      <Party title="Buyer" party={invoice.buyer} />
      <Party title="Payee" party={invoice.payee} />
      <Payment {...props} />
      <Totals {...props} />
      {count > 0 && (
        <Part title={`Lines (${count})`}>
          <ul class="invoice-lines">
            {lines.map((line, index) => (
              <Line key={index} line={line} wording={wording} />
            ))}
          </ul>
        </Part>
      )}
      {notes.length > 0 && lines.length === count && (
        <Part title="Notes">
          {notes.map((note, index) => (
            <Prose key={index} text={note} />
          ))}
        </Part>
      )}
    </>
  );
}
