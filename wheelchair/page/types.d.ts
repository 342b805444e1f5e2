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
type Answer = { features: Route[]; blocked_by: Blocker[]; accept: Limits | null; from: Point; to: Point };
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
    alike?: Post[];
  };
/** A new post has a `place`; a correction has the post as it is `saved`, and a `place` only if it has been moved. */
type Draft = Said & { saved?: Post; place?: Place; added: { file: Blob; url: string }[] };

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
type RoutesSheet = { name: "routes"; answer: Answer; chosen: number; accepted?: { limits: Limits; blockers: Blocker[] } };

type PostSheet = { name: "post"; post: Post; isRemoving?: boolean };
type DraftSheet = { name: "editor" | "genre" | "camera" | "pick"; draft: Draft };

/** What the rider has opened over the map. */
type Sheet =
  | RoutesSheet
  | DraftSheet
  | { name: "pick"; draft?: undefined }
  | { name: "report"; place: Place }
  | PostSheet;

type Notice = { text: string; undo?: () => void; addDetails?: () => void };

interface State {
  // One for each topic of /api/events.
  setup: Setup | null;
  posts: { version: number } | null;
  position: Whereabouts | null;
  ride: Ride | null;
  guidance: Guidance | null;
  chair: Chair | null;
  speech: Speech | null;
  // The page's own.
  connected: boolean;
  following: boolean;
  canDrawMap: boolean;
  sheet: Sheet | null;
  notice: Notice | null;
}

type View = (state: State) => unknown;
