extends Node
## Runs each `test_` function of the suites that are named after `--`, in a scene of its own.


func _ready() -> void:
	# It must outlive a change of scene.
	get_tree().current_scene = null
	var failures := 0
	for suite_name in OS.get_cmdline_user_args():
		var script: GDScript = load("res://suites/%s.gd" % suite_name)
		for method in script.get_script_method_list():
			if not method.name.begins_with("test_"):
				continue
			var suite: Suite = script.new()
			add_child(suite)
			await get_tree().physics_frame
			await suite.call(method.name)
			print("%s %s.%s" % ["FAILED" if suite.has_failed else "ok", suite_name, method.name])
			failures += int(suite.has_failed)
			suite.free()
	print("%d failed" % failures)
	get_tree().quit(mini(failures, 1))
