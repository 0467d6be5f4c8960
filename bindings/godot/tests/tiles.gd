class_name Tiles
extends TileMapLayer
## A layer that makes its tile set as it goes, from the characters of a text level.

var _atlas := TileSetAtlasSource.new()
var _known := {}


func _init() -> void:
	tile_set = TileSet.new()
	tile_set.tile_size = Vector2i.ONE * Suite.TILE
	tile_set.add_physics_layer()
	for index in 3:
		tile_set.add_custom_data_layer()
		tile_set.set_custom_data_layer_name(index, ["ladder", "hazard", "cost"][index])
		tile_set.set_custom_data_layer_type(index, TYPE_INT if index == 2 else TYPE_BOOL)
	var image := Image.create(Suite.TILE * 200, Suite.TILE, false, Image.FORMAT_L8)
	_atlas.texture = ImageTexture.create_from_image(image)
	_atlas.texture_region_size = tile_set.tile_size
	_atlas.use_texture_padding = false
	tile_set.add_source(_atlas, 0)


func paint(rows: String) -> void:
	var lines := rows.replace("\n", " ").replace("\t", " ").split(" ", false)
	for row in lines.size():
		for column in lines[row].length():
			var kind := lines[row][column]
			if kind != ".":
				put(Vector2i(column, row), kind, 0.0 if kind == "/" else 1.0)


## `left` and `right` are the heights of a slope. `,` is only art, and `~` is costly.
func put(cell: Vector2i, kind: String, left := 1.0, right := 1.0, flags := 0) -> void:
	var key := [kind, left, right]
	if not _known.has(key):
		_known[key] = Vector2i(_known.size(), 0)
		_atlas.create_tile(_known[key])
		_describe(_atlas.get_tile_data(_known[key], 0), kind, left, right)
	set_cell(cell, 0, _known[key], flags)


func _describe(data: TileData, kind: String, left: float, right: float) -> void:
	data.set_custom_data("ladder", kind == "H")
	data.set_custom_data("hazard", kind == "^")
	data.set_custom_data("cost", 50 if kind == "~" else 0)
	if kind not in "#/=":
		return
	var bottom := 0.25 if kind == "=" else 1.0
	var corners := PackedVector2Array()
	var all := [Vector2(0, 1 - left), Vector2(1, 1 - right), Vector2(1, bottom), Vector2(0, bottom)]
	for corner: Vector2 in all:
		var point := (corner - Vector2(0.5, 0.5)) * Suite.TILE
		if point not in corners:
			corners.append(point)
	data.add_collision_polygon(0)
	data.set_collision_polygon_points(0, 0, corners)
	data.set_collision_polygon_one_way(0, 0, kind == "=")
