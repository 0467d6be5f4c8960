extends Node2D
## Keeps the score, and has the keys for debug drawing and for saving.

const KEYS := "Arrows: run and climb    Space: jump    X: let go    D: plans    S: save    L: load"
const PLANS := 0b10010
const SAFE_SECONDS := 2.0

var catches := 0

var _safe_for := SAFE_SECONDS
var _saved := {}
var _saved_ferry_time := 0.0

@onready var _level: BaddieLevel = $BaddieLevel
@onready var _player: CharacterBody2D = $Player
@onready var _start := _player.position


func _ready() -> void:
	for agent: BaddieAgent in find_children("", "BaddieAgent"):
		agent.caught.connect(_on_hit)
		agent.struck.connect(_on_hit)


func _physics_process(delta: float) -> void:
	_safe_for -= delta
	_player.modulate.a = 0.5 if _safe_for > 0.0 else 1.0
	if _level.get_terrain_at(_player.global_position) == &"hazard":
		_send_back()
	$Help.text = "%s\nCaught: %d" % [KEYS, catches]


func _unhandled_key_input(event: InputEvent) -> void:
	if not event.is_pressed() or event.is_echo():
		return
	match (event as InputEventKey).keycode:
		KEY_D:
			_level.debug_draw ^= PLANS
		KEY_S:
			_saved = _level.save_state()
			_saved_ferry_time = $Ferry.time
		KEY_L when not _saved.is_empty():
			$Ferry.time = _saved_ferry_time
			_level.restore_state(_saved)


func _on_hit(_target: Node2D, _damage: int) -> void:
	if _safe_for <= 0.0:
		catches += 1
		_send_back()


func _send_back() -> void:
	_player.position = _start
	_player.velocity = Vector2.ZERO
	_safe_for = SAFE_SECONDS
