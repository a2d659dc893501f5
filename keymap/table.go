package keymap

import "slices"

// table is the one list of the sandbox's keys. Dispatch, help and the manual all
// read it.
//
// An action named "panel.something" works while that panel has the focus, and a
// "list." action in every panel but World. Small letters other than p and q,
// digits, arrows, Space and Enter are left to the sim, and so are the capitals of
// WASD, which a held Shift would produce. In the editor, only its own actions work.
//
// Hints show an action's first key, so that is never one that VS Code's terminal or a browser keeps for itself.
var table = []struct {
	group string
	rows  []row
}{
	{"Time", []row{
		{"play", "p", "play or pause"},
		{"step-frame", ".", "one frame forwards"},
		{"back-frame", ",", "one frame backwards"},
		{"step-fixed", "]", "one fixed step forwards"},
		{"back-fixed", "[", "one fixed step backwards"},
		{"step-system", ">", "one system forwards"},
		{"back-system", "<", "one system backwards"},
		{"step-row", "'", "one row of a system's loop forwards"},
		{"back-row", ";", "one row backwards"},
		{"step-line", `\`, "one line of a script forwards"},
		{"back-line", "|", "one line backwards"},
		{"faster", "+ =", "faster"},
		{"slower", "- _", "slower, down to a row or a line at a time"},
		{"restart", "R", "restart the sim"},
		{"frame-rate", "F", "simulate a frame rate"},
		{"lag-spike", "L", "make the next frame lag"},
		{"max-fixed-steps", "M", "change max fixed steps"},
	}},
	{"History", []row{
		{"continue", "}", "run to the next stop"},
		{"reverse", "{", "run back to the last stop"},
		{"break-when", "!", "stop when a condition comes true"},
		{"delete-stops", "ctrl+x", "delete all stops"},
		{"scrub-forwards", ")", "jump forwards on the timeline"},
		{"scrub-backwards", "(", "jump backwards on the timeline"},
		{"first-frame", "^", "go to frame 0"},
		{"last-frame", "$", "go to the newest frame"},
		{"goto", "G", "go to a frame"},
		{"undo", "U", "undo the last edit"},
		{"ghosts", "X", "show the other future as ghosts"},
		{"reload", "& ctrl+k", "reload: replay, or keep the world"},
		{"check", "C", "look for hidden bugs"},
		{"record", "ctrl+r", "write a recording"},
		{"link", "ctrl+d", "copy a link to this run, in a browser"},
		{"save", "ctrl+s", "save the world as a scene"},
	}},
	{"Screen", []row{
		{"next-panel", "tab", "next panel"},
		{"previous-panel", "shift+tab", "previous panel"},
		{"maximise", "Z", "fill the screen with this panel"},
		{"tables", "T", "show the archetype tables"},
		{"memory", "~", "show the memory that a system fetches"},
		{"stages", `"`, "show what could run in parallel"},
		{"gizmos", "#", "hide or show gizmos"},
		{"edit", "* ctrl+e", "edit your script"},
		{"console", ":", "type a console line"},
		{"help", "? f1", "help"},
		{"capture", "` f12", "give every key to the sim"},
		{"close", "esc", "close what is open, or go to the menu"},
		{"menu", "ctrl+o", "the menu of sims"},
		{"screenshot", "ctrl+u ctrl+p", "save the screen as a picture"},
		{"redraw", "ctrl+l", "redraw the screen"},
		{"suspend", "ctrl+z", "suspend to the shell"},
		{"quit", "q", "quit"},
		{"quit-now", "ctrl+c", "quit without asking"},
	}},
	{"World", []row{
		{"world.zoom-in", "I pgup", "zoom in"},
		{"world.zoom-out", "O pgdown", "zoom out"},
		{"world.pan-left", "shift+left ctrl+b", "pan left"},
		{"world.pan-right", "shift+right ctrl+f", "pan right"},
		{"world.pan-up", "shift+up K", "pan up"},
		{"world.pan-down", "shift+down J", "pan down"},
		{"world.fit", "home", "back to the sim's camera"},
		{"world.select", "E", "select the next entity"},
		{"world.follow", "V", "follow the selected entity"},
	}},
	{"Lists", []row{
		{"list.up", "up k", "up"},
		{"list.down", "down j", "down"},
		{"list.page-up", "pgup", "a page up"},
		{"list.page-down", "pgdown", "a page down"},
		{"list.top", "home", "to the top"},
		{"list.bottom", "end", "to the bottom"},
		{"list.collapse", "left", "fold, or go out"},
		{"list.expand", "right", "unfold, or go in"},
		{"list.choose", "enter", "open or edit"},
		{"list.filter", "/", "filter"},
	}},
	{"Systems", []row{
		{"systems.break", "b", "stop before this system"},
		{"systems.disable", "d", "disable or enable it"},
		{"systems.move-up", "shift+up K", "run it earlier"},
		{"systems.move-down", "shift+down J", "run it later"},
		{"systems.source", "s", "show its source"},
		{"systems.explain", "x", "does it see the selected entity?"},
	}},
	{"Events", []row{
		{"events.break", "b", "stop at events like this one"},
		{"events.break-error", "e", "stop at errors"},
		{"events.select", "s", "select an entity that it names"},
		{"events.kind", "f", "show one kind of entry"},
	}},
	{"Inspector", []row{
		{"inspector.edit", "e", "edit this value"},
		{"inspector.why", "w", "who wrote this value?"},
		{"inspector.visit", "v", "go to just before it was written"},
		{"inspector.watch", "b", "stop when it changes"},
		{"inspector.plot", "g", "plot it over time"},
		{"inspector.story", "s", "this entity's story"},
		{"inspector.cause", "c", "go to what spawned this entity"},
		{"inspector.group", "r", "group entities by a relation"},
		{"inspector.spawn", "n", "spawn an entity"},
		{"inspector.insert", "i", "insert a component"},
		{"inspector.remove", "x delete", "remove or despawn"},
	}},
	{"Source", []row{
		{"source.break", "b", "stop before this line of a script"},
		{"source.step-over", "n", "the next line, without going into calls"},
		{"source.back-over", "u", "the line before, without going into calls"},
		{"source.step-out", "o", "go to just after this call"},
		{"source.back-out", "i", "go to just before this call"},
		{"source.caller", "c", "show the caller"},
	}},
	{"Editor", []row{
		{"editor.save", "ctrl+s", "save and run"},
		{"editor.leave", "esc", "save, and leave the editor"},
		{"editor.complete", "tab", "complete a name, or indent"},
		{"editor.undo", "ctrl+z", "undo"},
		{"editor.redo", "ctrl+y", "redo"},
		{"editor.cut", "ctrl+x", "cut the selection, or the line"},
		{"editor.copy", "ctrl+c", "copy the selection, or the line"},
		{"editor.paste", "ctrl+v", "paste"},
		{"editor.select-all", "ctrl+a", "select all"},
		{"editor.find", "ctrl+r ctrl+f", "find"},
		{"editor.find-next", "ctrl+d f3", "find the next"},
		{"editor.error", "ctrl+l", "go to the line of the error"},
		{"editor.open", "ctrl+o", "open another file of the script"},
	}},
	{"Plots", []row{
		{"plots.add", "n", "plot an expression"},
		{"plots.remove", "x delete", "remove this plot"},
	}},
	{"Lessons", []row{
		{"hint", "H", "show a hint"},
		{"next-page", "N", "go on"},
		{"previous-page", "B", "go back a page"},
		{"show-goal", "@ ctrl+g", "watch what the exercise should do"},
		{"model-answer", "Y", "compare with the model answer"},
		{"start-again", "% ctrl+n", "start the exercise again; keeps a copy"},
		{"hand-in", "ctrl+y", "pack your work in a zip, to hand in"},
	}},
}

// A row's keys are separated by spaces.
type row struct{ action, keys, help string }

// uncaptured lists the actions that work even while the sim has every key.
var uncaptured = []string{"capture", "quit-now"}

// Essentials returns the ten actions that a newcomer needs first. They are the first page of the help.
func Essentials() []string {
	return []string{"play", "step-frame", "back-frame", "step-system", "back-system", "world.select", "next-panel", "console", "close", "quit"}
}

// laterKeys lists the keys that the first version of the settings file found free. One of
// them gives way where a user's settings bind it to something else.
var laterKeys = map[string]string{
	"edit": "* ctrl+e", "show-goal": "@ ctrl+g", "model-answer": "Y", "start-again": "% ctrl+n", "hand-in": "ctrl+y",
	"step-row": "'", "back-row": ";", "gizmos": "#", "reload": "& ctrl+k",
	"events.select": "s", "inspector.cause": "c", "inspector.group": "r", "source.caller": "c",
	"world.pan-left": "ctrl+b", "world.pan-right": "ctrl+f", "world.pan-up": "K", "world.pan-down": "J",
	"screenshot": "ctrl+u ctrl+p", "link": "ctrl+d", "memory": "~", "stages": `"`,
	"step-line": `\`, "back-line": "|", "source.break": "b",
	"source.step-over": "n", "source.back-over": "u", "source.step-out": "o", "source.back-out": "i",
}

// MovesTime reports whether an action plays, steps or moves through the run.
func MovesTime(action string) bool {
	for _, section := range table {
		if slices.ContainsFunc(section.rows, func(r row) bool { return r.action == action }) {
			return section.group == "Time" || section.group == "History"
		}
	}
	return false
}
