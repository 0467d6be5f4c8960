@tool
class_name BaddieBrainLoader
extends ResourceFormatLoader
## Loads each brain file as a [BaddieBrain], so that it is exported like any other resource.
##
## Godot finds this class by itself. It is a script because Godot calls it from other threads.


func _get_recognized_extensions() -> PackedStringArray:
	return ["toml"]


func _handles_type(type: StringName) -> bool:
	return type == &"BaddieBrain" or type == &"Resource"


func _get_resource_type(path: String) -> String:
	return "BaddieBrain" if _is_brain(path) else ""


func _load(path: String, _original_path: String, _use_threads: bool, _cache_mode: int) -> Variant:
	if not _is_brain(path):
		return ERR_FILE_UNRECOGNIZED
	var brain := BaddieBrain.new()
	brain.source = FileAccess.get_file_as_string(path)
	return brain


# A project may have TOML files of other kinds.
func _is_brain(path: String) -> bool:
	if path.get_extension().to_lower() != "toml" or not FileAccess.file_exists(path):
		return false
	var states := RegEx.create_from_string("(?m)^\\s*(\\[\\[\\s*state\\s*\\]\\]|state\\s*=\\s*\\[)")
	return states.search(FileAccess.get_file_as_string(path)) != null
