// What the daemon sends, and the page's one state.

declare function SwaggerUIBundle(options: object): void;

type LonLat = [number, number];
type Point = { lat: number; lon: number; accuracy_m?: number };
type Place = Point & { heading_deg?: number | null; level?: number | null; stretch?: LonLat[] };

type Step = { instruction: string; turn: string; way?: string; at_m: number; distance_m: number };
type Blocker = Point & { kind: string; text: string; limit?: string; needs?: number | string; post?: string };
type Warning = { kind: string; text: string; each?: string; spans_m: [number, number][]; blocked_by?: Blocker[] };
type RouteFacts = {
  distance_m: number;
  duration_s: number;
  via: string | null;
  differs: string[];
  avoids: { text: string } | null;
  worst_spot: (Point & { text: string; at_m: number }) | null;
  unsurveyed_share: number;
  slope_profile: [number, number | null][];
  energy_wh?: number;
  steps: Step[];
  warnings: Warning[];
};
type Route = GeoJSON.Feature<GeoJSON.LineString, RouteFacts>;
type Limits = Record<string, number | string>;
type Answer = { features: Route[]; blocked_by: Blocker[]; accept: Limits | null; from: Point; to: Point; via?: Point[] };
/** What an author can change on the page. */
type Said = {
  genre: string;
  name: string;
  comment: string;
  measure: number | null;
  facilities: Record<string, boolean | undefined>;
  private: boolean;
  photos: string[];
};
type Post = Point &
  Said & {
    id: string;
    floor: string;
    hours: string;
    access: string | null;
    source: { name: string; credit: string } | null;
    credibility: number;
    reasons: string[];
    thing: string;
    own: boolean;
    vote: string | null;
    blocks: boolean;
    cleared: boolean;
    author: { id: string; name: string } | null;
    alike?: Post[];
  };
/** A new post has a `place`; a correction has the post as it is `saved`, and a `place` only if it has been moved. */
type Draft = Said & { saved?: Post; place?: Place; added: { file: Blob; url: string }[] };

type Saved = Point & { name: string };
type Found = Saved & {
  id: string;
  kind: string;
  label: string;
  genre: string | null;
  address: string | null;
  comment: string | null;
  hours: string | null;
  facilities: Record<string, boolean | undefined>;
  at_entrance: boolean;
  posts: string[];
  straight_m: number;
  distance_m: number | null;
  duration_s: number | null;
  usable: boolean;
  reasons: string[];
  unknown: string[];
};
type Mine = { home: Saved | null; favourites: Saved[]; recent: Saved[]; needs: string[]; interests: string[]; has_key: boolean };
type Person = { id: string; name: string; reasons: string[]; followed: boolean; muted: boolean; posts: number; recent?: Post[] };

type MapInfo = { id: string; centre: LonLat; zooms: number[]; credits: string[]; age_days: number; can_update: boolean; is_dark: boolean };
type Setup = {
  map: MapInfo | null;
  profile: string;
  profiles: string[];
  languages: Record<string, string>;
  screen_inches: number;
  demo: string | null;
  notices: string[];
};
type OtherRider = { id: number; name: string; has_pin: boolean };
type Rider = OtherRider & {
  others: OtherRider[];
  is_set_up: boolean;
  contact_name: string;
  contact_phone: string;
  language: string;
  units: string;
  theme: string;
  side: string;
  control_mm: number;
  text_pct: number;
  input: string;
  speak_labels: boolean;
  repeat_s: number;
  hold_s: number;
  scan_s: number;
  dwell_s: number;
  profile: string;
  limits: Limits;
  of_profile: Limits;
  pushed: boolean;
};
type Network = { name: string; signal_pct: number; needs_password: boolean; is_joined: boolean };
type Layout = { name: string; keys: string[]; change?: string; cycles?: string };
type Wording = { language: string; units: string; text: Record<string, string | undefined>; keyboards: Layout[] };
type Whereabouts = Partial<Point> & {
  state: "no-receiver" | "searching" | "fix" | "reckoned" | "lost";
  problem: string | null;
  recording: boolean;
  resuming: boolean;
  heading_deg?: number | null;
  speed_mps?: number | null;
  age_s?: number;
  on_map?: boolean;
  here: Place | null;
};
type Ride = { version: number; reason: string; to: Point; route: Route; blocked_by: Blocker[] };
type Guidance = Point & {
  ride: number;
  state: "on-route" | "unsure" | "off-route" | "arrived" | "blocked" | "paused";
  later_stops: number;
  question: { post: string; genre: string } | null;
  heading_deg: number;
  along_m: number;
  remaining_m: number;
  remaining_s: number;
  arrives_at: string | null;
  next: Step;
  next_in_m: number;
};
type Chair = { state: "on" | "off" | "silent"; battery_pct: number | null; error: number | null };
type Utterance = { id: string; text: string; interrupts: boolean; audio: string | null };
type Speech = { muted: boolean; language: string; said: Utterance | null };

/** `accepted` holds the limits that the rider has relaxed for this trip, and what for. */
type RoutesSheet = {
  name: "routes";
  answer: Answer;
  chosen: number;
  title: string;
  accepted?: { limits: Limits; pin: string; blockers: Blocker[] };
  nearest?: { kind: string; rank: number; place: Found };
};
/** With a `chair`, the invite is for that chair and not for the visitor. */
type AccountSheet = { name: "account"; invite: string; chair: { key: string; name: string } | null };
type DraftSheet = { name: "editor" | "genre" | "camera" | "pick"; draft: Draft };
type PinSheet = { name: "pin"; title: string; digits: string; action: (pin: string) => Promise<unknown> };

/** What the rider has opened. A `pin` is one that has been given already. */
type Sheet =
  | RoutesSheet
  | DraftSheet
  | AccountSheet
  | PinSheet
  | { name: "menu" | "settings" | "controls" | "looks" | "contact" | "riders" | "wishes" | "home" | "nearest" }
  | { name: "sharing" | "wifi" | "maps" | "look" | "key" }
  | { name: "pick"; draft?: undefined }
  | { name: "details"; of: RoutesSheet }
  | { name: "search"; words: string; found: Found[] | null }
  | { name: "place"; place: Saved & Partial<Found> }
  | { name: "people"; words: string; found: Person[] | null }
  | { name: "person"; person: Person }
  | { name: "report"; place: Place }
  | { name: "post"; post: Post }
  | { name: "nearby"; at: Point; posts: Post[] }
  | { name: "flag"; post: Post; reason: string }
  | { name: "help"; words: string[] }
  | { name: "waiting"; title: string }
  | { name: "confirm"; title: string; text: string; label: string; action: () => unknown }
  | { name: "limits"; pin: string }
  | { name: "question"; key: string; pin: string }
  | { name: "rider"; rider: OtherRider }
  | { name: "password"; network: string; password: string }
  | { name: "town"; words: string };

/** What a view gives, for `frame` to lay out. `rail` is on the rider's side, and `bar` along the foot. */
type Parts = {
  title: string;
  symbol?: string;
  aside?: string;
  look?: "sheet" | "over" | "main";
  content?: unknown;
  bar?: unknown;
  rail?: unknown;
  submit?: unknown; // stays while the keyboard is up
  foot?: unknown;
};
type SheetView<Name> = (sheet: Sheet & { name: Name }, state: State) => Parts;
type SheetViews = { [Name in Sheet["name"]]?: SheetView<Name> };

type Option = { value: string | number; label: string; more?: string; picture: unknown };
type Question = { title: string; name: string; symbol: string; about?: string; value: string | number; choose: (value: any, pin: string) => Promise<unknown> } & (
  | { options: Option[] }
  | { range: [least: number, most: number, step: number]; shown: (value: number) => string }
);

type Sync = {
  hub: string;
  state: "none" | "reading" | "awaiting" | "member" | "revoked";
  key: string;
  name: string;
  waiting: number;
  age_s: number | null;
  problem: string;
  share_answers: boolean;
};
/** `end` is that of a trip whose start is still to be given. */
type Visitor = { name: string | null; isMember: boolean; profile: string | null; end: Saved | null };
type Signer = { key: string; sign: (text: string) => Promise<string> };
type Packed = [envelope: string, signature: string, body: string | null, received_s: number | null];
type Ask = (method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE", path: string, body?: any) => Promise<any>;

type Notice = { text: string; undo?: () => unknown; addDetails?: () => unknown };
type Spot = { x: number; y: number };
type Badge = { shape: string; fill: string; ink: string; lowered?: number; scale?: number };
/** A negative `layout` counts from the last. `group` holds the letters of the key that has been opened. */
type OpenKeyboard = { field: string; layout: number; group: string | null };

interface FocusOptions {
  focusVisible?: boolean;
}

interface State {
  // One for each topic of /api/events.
  setup: Setup | null;
  rider: Rider | null;
  download: { area: string; done: number; problem: string } | null;
  posts: { version: number | string } | null;
  position: Whereabouts | null;
  ride: Ride | null;
  guidance: Guidance | null;
  chair: Chair | null;
  mine: Mine | null;
  speech: Speech | null;
  sync: Sync | null;
  // The page's own.
  visitor: Visitor | null; // on the community page
  wording: Wording;
  heardMs: number; // when the daemon was last heard from, if it is away
  connected: boolean;
  following: boolean;
  canDrawMap: boolean;
  stops: Saved[];
  sheet: Sheet | null;
  trail: { sheet: Sheet | null; page: number }[]; // where Back leads
  turn: number; // rises with each change of sheet
  step: number; // of the first run
  page: number;
  pages: number;
  keyboard: OpenKeyboard | null;
  notice: Notice | null;
  undoable: Notice | null;
  wifi: { networks: Network[]; problem?: string } | null;
  lock: number | null; // in the rain lock, how many of its keys have been touched in turn
  isDwellPaused: boolean;
}

type View = (state: State) => unknown;
