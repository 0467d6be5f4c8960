@tool
class_name BaddieBrainSaver
extends ResourceFormatSaver
## Writes a [BaddieBrain] that was edited in the inspector back to its brain file.


func _recognize(resource: Resource) -> bool:
	return resource != null and resource.is_class("BaddieBrain")


func _get_recognized_extensions(resource: Resource) -> PackedStringArray:
	return ["toml"] if _recognize(resource) else []


func _save(resource: Resource, path: String, _flags: int) -> Error:
	var file := FileAccess.open(path, FileAccess.WRITE)
	if file == null:
		return FileAccess.get_open_error()
	file.store_string(resource.get("source"))
	return file.get_error()
