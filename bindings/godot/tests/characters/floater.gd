extends CharacterBody2D
## Moves any way, from above or in flight.

const SPEED := 300.0

@onready var input: Object = $BaddieAgent if has_node("BaddieAgent") else Input


func _physics_process(_delta: float) -> void:
	velocity = input.get_vector("ui_left", "ui_right", "ui_up", "ui_down") * SPEED
	move_and_slide()
