extends AnimatableBody2D
## Goes along the path of its mover and back. A tween or an animation would do as well.

var time := 0.0

@onready var _mover: BaddieMover = $BaddieMover
@onready var _start := position


func _physics_process(delta: float) -> void:
	time += delta
	var way := _mover.path[0]
	var leg := way.length() / _mover.speed
	var lap := fmod(time, 2.0 * (leg + _mover.pause))
	var share := clampf(lap / leg, 0.0, 1.0) - clampf((lap - leg - _mover.pause) / leg, 0.0, 1.0)
	position = _start + way * share
