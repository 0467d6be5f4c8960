@tool
extends EditorPlugin
## Uses the demo in the editor, reloads the extension, and quits. With a display and
## BADDIE_PICTURES, it saves what the editor shows in that folder.

const EXTENSION := "res://addons/baddie/baddie.gdextension"

var _failures := 0


func _enter_tree() -> void:
	_run.call_deferred()


func _run() -> void:
	await _wait(1.0)
	while EditorInterface.get_resource_filesystem().is_scanning():
		await _wait(0.2)
	EditorInterface.open_scene_from_path("res://main.tscn")
	EditorInterface.set_main_screen_editor("2D")
	await _wait(1.0)
	var root := EditorInterface.get_edited_scene_root()
	for node in root.find_children("Baddie*"):
		_same(node.get_problems(), PackedStringArray())
	var bat := root.get_node("Bat/BaddieAgent").brain_file as Resource
	var files := EditorInterface.get_resource_filesystem()
	_same(files.get_file_type(bat.resource_path), "BaddieBrain")
	_same(ResourceSaver.save(bat, "res://copy.toml"), OK)
	_same(FileAccess.get_file_as_string("res://copy.toml"), bat.get("source"))
	var guard := root.get_node("Guard/BaddieAgent")
	guard.set("params/attack_range", 40.0)
	EditorInterface.get_script_editor().goto_help("class_name:BaddieAgent")
	EditorInterface.set_main_screen_editor("Script")
	await _picture("help")
	EditorInterface.set_main_screen_editor("2D")
	await _show(guard, "guard")
	await _show(root.get_node("BaddieLevel"), "level")
	var goblin := root.get_node("Goblin/BaddieAgent")
	goblin.movement = BaddieMovement.new()
	goblin.movement.set("run_speed", 200.0)
	await _show(goblin, "reach")
	EditorInterface.inspect_object(goblin.movement)
	await _picture("movement")
	goblin.brain = "nobody"
	root.get_node("Ferry/BaddieMover").speed = 0.0
	await _show(goblin, "warnings")
	goblin.brain = "hunter"

	# A survey is under way for the enemy who is selected.
	await _wait(0.3)
	_same(GDExtensionManager.reload_extension(EXTENSION), GDExtensionManager.LOAD_STATUS_OK)
	await _show(guard, "reloaded")
	_same(guard.get_problems(), PackedStringArray())
	_same(root.get_node("BaddieLevel").player, root.get_node("Player"))
	# With no preview, which needs a display.
	EditorInterface.save_scene_as("res://main.tscn", false)
	var saved := FileAccess.get_file_as_string("res://main.tscn")
	for line: String in ["attack_range = 40.0", "notice = 7.0", "run_speed = 200.0", "/Player"]:
		_same([line, line in saved], [line, true])
	print("%d failed" % _failures)
	get_tree().quit(mini(_failures, 1))


func _same(found: Variant, wanted: Variant) -> void:
	if found != wanted:
		_failures += 1
		print("  expected %s, and found %s" % [wanted, found])


func _show(node: Node, picture: String) -> void:
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(node)
	EditorInterface.edit_node(node)
	await _wait(1.0)
	await _picture(picture)


func _picture(picture: String) -> void:
	var folder := OS.get_environment("BADDIE_PICTURES")
	await _wait(0.5)
	if folder and DisplayServer.get_name() != "headless":
		RenderingServer.force_draw()
		get_viewport().get_texture().get_image().save_png(folder.path_join(picture + ".png"))


func _wait(seconds: float) -> void:
	await get_tree().create_timer(seconds).timeout
