"""A route answer as GPX 1.1: each route is a track, and its instructions are the points of a route of the same name."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from routing.errors import RoutingError
from routing.explaining import Json
from routing.geo import Line


def to_gpx(answer: Json) -> bytes:
    if answer["blocked_by"]:
        raise RoutingError(
            f"There is no route to export. In the way: {'; '.join(each['text'] for each in answer['blocked_by'][:3])}."
        )
    root = Element("gpx", version="1.1", creator="wheelchair-nav", xmlns="http://www.topografix.com/GPX/1/1")
    _add_text(SubElement(root, "metadata"), "desc", "; ".join(answer["credits"]))
    tracks = []  # the schema wants every route before the first track
    for number, feature in enumerate(answer["features"], 1):
        properties, line = feature["properties"], Line(feature["geometry"]["coordinates"])
        route, track = SubElement(root, "rte"), Element("trk")
        for element in (route, track):
            _add_text(element, "name", f"Route {number}" + (f" via {properties['via']}" if properties["via"] else ""))
            _add_text(element, "desc", "; ".join(warning["text"] for warning in properties["warnings"]))
        for step in properties["steps"]:
            lat, lon, _ = line.at(step["at_m"])
            _add_text(_add_point(route, "rtept", lat, lon), "name", step["instruction"])
        segment = SubElement(track, "trkseg")
        for lon, lat in line.points.tolist():
            _add_point(segment, "trkpt", lat, lon)
        tracks.append(track)
    root.extend(tracks)
    indent(root)
    return bytes(tostring(root, "utf-8", xml_declaration=True))


def _add_point(parent: Element, tag: str, lat: float, lon: float) -> Element:
    return SubElement(parent, tag, lat=f"{lat:.7f}", lon=f"{lon:.7f}")


def _add_text(parent: Element, tag: str, text: str) -> None:
    SubElement(parent, tag).text = text
