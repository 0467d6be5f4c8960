extends CharacterBody2D
## Moves as the script that Godot offers for a CharacterBody2D does.

const SPEED := 300.0
const JUMP_VELOCITY := -400.0

@onready var input: Object = $BaddieAgent if has_node("BaddieAgent") else Input


func _physics_process(delta: float) -> void:
	if not is_on_floor():
		velocity += get_gravity() * delta
	if input.is_action_just_pressed("ui_accept") and is_on_floor():
		velocity.y = JUMP_VELOCITY
	var way: float = input.get_axis("ui_left", "ui_right")
	velocity.x = way * SPEED if way else move_toward(velocity.x, 0.0, SPEED)
	move_and_slide()
