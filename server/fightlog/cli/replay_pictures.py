"""The pictures for an offline replay, made from those that a saved log carries."""

from base64 import b64encode
from collections.abc import Iterable, Mapping
from itertools import groupby

from fightlog.gateway.http.pictures import media_type
from fightlog.imaging.raster import Raster
from fightlog.scene.views.tiles import cut_of, handle_of
from fightlog_schemas.enquiries import Reel


def pictures_for(parts: Iterable[Reel], carried: Mapping[str, bytes]) -> dict[str, str]:
    """As `data:` URLs, by id. The replay does without any that the log lacks."""
    wanted = sorted({picture for part in parts for picture in part.pictures.values()})
    found = {picture: carried[picture] for picture in wanted if picture in carried}
    sources = {handle_of(picture): content for picture, content in carried.items()}
    cuts = [(tile_id, cut) for tile_id in wanted if (cut := cut_of(tile_id))]
    for layout, tiles in groupby(cuts, lambda tile: tile[1].layout):
        if source := sources.get(layout.handle):
            raster = Raster(source, layout)
            found |= {tile_id: raster.draw(cut) for tile_id, cut in tiles}
    return {picture: _data_url(content) for picture, content in found.items()}


def _data_url(picture: bytes) -> str:
    return f"data:{media_type(picture)};base64,{b64encode(picture).decode()}"
