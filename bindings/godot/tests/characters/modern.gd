extends CharacterBody2D
## Has acceleration, a jump that is cut on release, and coyote time.

const SPEED := 220.0
const ACCELERATION := 1600.0
const GRAVITY := 1500.0
const JUMP_VELOCITY := -525.0
const FASTEST_FALL := 700.0
const COYOTE_TIME := 0.1

var _coyote := 0.0

@onready var input: Object = $BaddieAgent if has_node("BaddieAgent") else Input


func _physics_process(delta: float) -> void:
	_coyote = COYOTE_TIME if is_on_floor() else _coyote - delta
	velocity.y = minf(velocity.y + GRAVITY * delta, FASTEST_FALL)
	if input.is_action_just_pressed("ui_accept") and _coyote > 0.0:
		velocity.y = JUMP_VELOCITY
		_coyote = 0.0
	elif input.is_action_just_released("ui_accept") and velocity.y < 0.0:
		velocity.y *= 0.4
	var wanted: float = input.get_axis("ui_left", "ui_right") * SPEED
	velocity.x = move_toward(velocity.x, wanted, ACCELERATION * delta)
	move_and_slide()
