extends CharacterBody2D
## Floats wherever its brain file says, at the speed of its state.

@onready var _agent: BaddieAgent = $BaddieAgent


func _physics_process(_delta: float) -> void:
	var stick := Vector2(_agent.get_axis("left", "right"), _agent.get_axis("up", "down"))
	velocity = stick * _agent.get_overrides().get("speed", 0.0)
	move_and_slide()
