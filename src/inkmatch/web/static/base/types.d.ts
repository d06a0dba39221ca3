// Types that the whole workbench shares. Those of the HTTP API are generated from its description by `make lint`.

type Child = Node | string | number | false | null | undefined | Child[];
type Handlers = { [Name in keyof HTMLElementEventMap as `on${Name}`]?: (event: HTMLElementEventMap[Name]) => unknown };
type Attributes = Handlers & Record<string, unknown>;
type ElementOf<Spec extends string> = Spec extends `${infer Tag}.${string}`
  ? ElementOf<Tag>
  : Spec extends keyof HTMLElementTagNameMap
    ? HTMLElementTagNameMap[Spec]
    : Spec extends keyof SVGElementTagNameMap
      ? SVGElementTagNameMap[Spec]
      : Element;
type Control = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

/** The parameters of an address, or the contents of a form. */
type Values = Record<string, string>;
type Query = Record<string, unknown>;

/** One showing of a page. The signal fires when the page is left or drawn again. */
type Visit = { parts: string[]; values: Values; signal: AbortSignal };
type Page = (visit: Visit) => Promise<Child>;

/** x1, y1, x2 and y2, in pixels of a photo as displayed. */
type Box = number[];
type Point = { x: number; y: number };

type Schemas = import("openapi").components["schemas"];
type Paths = import("openapi").paths;
type Route = { [Path in keyof Paths]: Path extends `/api/v1/${infer Rest}` ? Rest : never }[keyof Paths];
type Json<Response> = Response extends { content: { "application/json": infer Body } } ? Body : never;
type Answer<Path extends Route, Method extends string> = Paths[`/api/v1/${Path}`] extends {
  [Name in Method]: { responses: infer Responses };
}
  ? Json<Responses[keyof Responses & (200 | 201 | 202)]>
  : never;
