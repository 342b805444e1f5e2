"""The words by which people ask for posts of each genre."""

GENRE_WORDS = {
    "steps": "steps stairs staircase 階段 かいだん",
    "kerb": "kerb curb 段差 だんさ 縁石",
    "slope": "slope hill steep 坂道 さかみち 急坂 勾配",
    "narrow": "narrow 狭い せまい",
    "surface": "surface paving cobbles 路面 ろめん",
    "no-sidewalk": "no sidewalk pavement 歩道なし ほどう",
    "obstacle": "obstacle 障害物 しょうがいぶつ",
    "works": "works roadworks construction 工事 こうじ",
    "lift-out": "lift elevator out broken エレベーター故障 こしょう",
    "toilet": "toilet accessible restroom wc 多機能トイレ 多目的トイレ バリアフリートイレ お手洗い おてあらい",
    "lift": "lift elevator エレベーター",
    "ramp": "ramp スロープ",
    "entrance": "entrance 出入口 入り口 いりぐち",
    "parking": "parking car park 駐車場 ちゅうしゃじょう",
    "charging": "charging charger 充電 じゅうでん",
    "food": "food restaurant cafe 飲食店 食事 しょくじ レストラン カフェ",
    "shop": "shop shopping store お店 おみせ 買い物 かいもの",
    "sight": "sight sightseeing 観光 かんこう 名所",
    "other": "",
}
