// What the daemon sends, and the page's one state.

declare function SwaggerUIBundle(options: object): void;

type LonLat = [number, number];
type Point = { lat: number; lon: number; accuracy_m?: number };
type Place = Point & { heading_deg?: number | null; level?: number | null; stretch?: LonLat[] };

type Step = { instruction: string; turn: string; way?: string; at_m: number; distance_m: number };
type Blocker = Point & { kind: string; text: string; limit?: string; needs?: number | string; post?: string };
type Warning = { kind: string; text: string; each?: string; spans_m: [number, number][] };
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

type MapInfo = { id: string; bounds: [number, number, number, number]; centre: LonLat; zooms: number[]; credits: string[] };
type Setup = { map: MapInfo | null; profile: string; profiles: string[]; demo: string | null; notices: string[] };
type Whereabouts = Partial<Point> & {
  state: "no-receiver" | "searching" | "fix" | "reckoned" | "lost";
  problem: string | null;
  recording: boolean;
  resuming: boolean;
  heading_deg?: number | null;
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
  title?: string;
  accepted?: { limits: Limits; blockers: Blocker[] };
  nearest?: { kind: string; rank: number; place: Found };
};
type SearchSheet = { name: "search"; words: string; found: Found[] | null };
/** `words` are those to go back to. */
type PlaceSheet = { name: "place"; place: Saved & Partial<Found>; words: string };
type PeopleSheet = { name: "people"; words: string; found: Person[] | null };
type PersonSheet = { name: "person"; person: Person; words: string };

type SharingSheet = { name: "sharing"; isErasing: boolean };
/** With a `chair`, the invite is for that chair and not for the visitor. */
type AccountSheet = { name: "account"; invite: string; chair: { key: string; name: string } | null; isErasing?: boolean };
type PostSheet = { name: "post"; post: Post; isRemoving?: boolean };
type DraftSheet = { name: "editor" | "genre" | "camera" | "pick"; draft: Draft };

/** What the rider has opened over the map. */
type Sheet =
  | RoutesSheet
  | DraftSheet
  | SearchSheet
  | PlaceSheet
  | PeopleSheet
  | PersonSheet
  | SharingSheet
  | AccountSheet
  | { name: "flag"; post: Post }
  | { name: "wishes" }
  | { name: "pick"; draft?: undefined }
  | { name: "report"; place: Place }
  | PostSheet;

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

type Notice = { text: string; undo?: () => void; addDetails?: () => void };

interface State {
  // One for each topic of /api/events.
  setup: Setup | null;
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
  connected: boolean;
  following: boolean;
  canDrawMap: boolean;
  stops: Saved[];
  sheet: Sheet | null;
  notice: Notice | null;
}

type View = (state: State) => unknown;
