extends CharacterBody2D
## Runs, jumps and climbs. It is the player's script, and every walking enemy's too.

const SPEED := 200.0
const JUMP_SPEED := 400.0
const CLIMB_SPEED := 110.0
const FEET := Vector2(0.0, 10.9)
const UNDER_FEET := Vector2(0.0, 13.0)

var on_ladder := false

var _may_climb := true

@onready var input: Object = $BaddieAgent if has_node("BaddieAgent") else Input
@onready var _tiles: TileMapLayer = get_parent().get_node("Tiles")
@onready var _sprite: Sprite2D = $Sprite2D


func _physics_process(delta: float) -> void:
	var stick := Vector2(input.get_axis("ui_left", "ui_right"), input.get_axis("ui_up", "ui_down"))
	_hold_ladder(stick.y)
	if on_ladder:
		velocity = stick * CLIMB_SPEED
	else:
		velocity.x = stick.x * SPEED
		velocity.y += get_gravity().y * delta
	if input.is_action_just_pressed("ui_accept") and (is_on_floor() or on_ladder):
		velocity.y = -JUMP_SPEED
		_may_climb = not on_ladder
		on_ladder = false
	# The top of a ladder is a one-way platform, which it must pass on the way down.
	if on_ladder and stick.y > 0.0:
		var sideways := Vector2(velocity.x * delta, 0.0)
		position.x += 0.0 if test_move(global_transform, sideways) else sideways.x
		position.y += velocity.y * delta
	else:
		move_and_slide()
	if stick.x != 0.0:
		_sprite.flip_h = stick.x < 0.0


func _hold_ladder(climb: float) -> void:
	_may_climb = _may_climb or is_on_floor()
	var at_feet := _is_ladder(FEET)
	var below := _is_ladder(UNDER_FEET)
	if input.is_action_pressed("drop"):
		on_ladder = false
	elif on_ladder:
		on_ladder = below if climb > 0.0 else at_feet
		velocity.y = 0.0
	elif _may_climb:
		on_ladder = (climb < 0.0 and at_feet) or (climb > 0.0 and below)


func _is_ladder(offset: Vector2) -> bool:
	var cell := _tiles.local_to_map(_tiles.to_local(global_position + offset))
	var data := _tiles.get_cell_tile_data(cell)
	return data != null and data.get_custom_data("ladder")
