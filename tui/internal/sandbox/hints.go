package sandbox

import (
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/panel"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/session"
)

func hint(action, label string) panel.Hint { return panel.Hint{Action: action, Label: label} }

// hints suggests the few keys that every user needs, and others only when they have just become useful.
// A wide window gets no more of them, so a newcomer meets ten keys. The help has the rest.
func (l *panelsLayer) hints() []panel.Hint {
	if busy, slow := l.session.Busy(l.now); slow && busy.Replaying {
		return []panel.Hint{hint("reload", "keep the world instead"), hint("close", "cancel"), hint("quit", "quit")}
	} else if slow {
		return []panel.Hint{hint("close", "cancel"), hint("quit", "quit")}
	}
	status, focus := l.session.Status(), l.workspace.plan.Focus
	pressing, own := l.pressingHints(status), l.workspace.panels[focus].Hints()
	if focus != panel.WorldName {
		return slices.Concat(pressing, own, timeHints(status), []panel.Hint{hint("next-panel", "next")})
	}
	hints := slices.Concat(pressing, timeHints(status))
	if slices.Contains(l.workspace.shown(), panel.InspectorName) {
		hints = append(hints, hint("world.select", "select"))
	}
	hints = append(hints, own...)
	if l.script().Entry != "" {
		hints = append(hints, hint("edit", "edit"))
	}
	hints = append(hints, hint("next-panel", "panel"))
	if l.guide == nil { // A lesson names the console where it needs it.
		hints = append(hints, hint("console", "console"))
	}
	return append(hints, hint("quit", "quit"))
}

// pressingHints are those of the guide, and those that answer what has just happened.
func (l *panelsLayer) pressingHints(status session.Status) (hints []panel.Hint) {
	plan, message := l.workspace.plan, l.messages.latest
	if l.guide != nil {
		hints = slices.Clone(l.guide.Hints())
	}
	if l.guide == nil && l.messages.loadError != nil && l.rebuilder.child == nil {
		hints = append(hints, hint("edit", "edit"))
	}
	if status.Live {
		hints = append(hints, hint("close", "keep the old future"))
	}
	if status.Comparing && l.guide == nil {
		hints = append(hints, hint("ghosts", "hide ghosts"))
	}
	if message.text != "" && !message.afterReload && message.tone == panel.Notice && status.Undoable > 0 && !status.InPast {
		hints = append(hints, hint("undo", "undo"), hint("ghosts", "ghosts"))
	}
	switch {
	case status.Playing:
	case status.Point.Line != nil:
		hints = append(hints, hint("step-line", "line"), hint("back-line", "back"))
	case status.InSystem():
		hints = append(hints, hint("step-row", "row"), hint("back-row", "back"), hint("step-system", "system"))
		if status.HasLines {
			hints = append(hints, hint("step-line", "line"))
		}
		if plan.Drawer != panel.TablesName && plan.Drawer != panel.MemoryName {
			hints = append(hints, hint("tables", "tables"))
		}
	}
	if plan.Maximised || plan.Drawer != "" {
		hints = append(hints, hint("close", "close"))
	}
	return hints
}

// timeHints offers the steps by row and by line to a user who is already stepping by system.
func timeHints(status session.Status) []panel.Hint {
	hints := []panel.Hint{hint("play", "play"), hint("step-frame", "frame")}
	if status.Playing {
		hints[0].Label = "pause"
	}
	if status.Pace != session.NormalPace {
		hints = append(hints, hint("slower", "slower"), hint("faster", "faster"))
	}
	hints = append(hints, hint("step-system", "system"))
	if status.Playing {
		return hints
	}
	if status.MidFrame {
		hints = append(hints, hint("step-row", "row"))
	}
	if status.MidFrame && status.HasLines {
		hints = append(hints, hint("step-line", "line"))
	}
	if len(status.Stops) > 0 {
		hints = append(hints, hint("continue", "next stop"), hint("reverse", "last stop"))
	}
	if status.InPast {
		hints = append(hints, hint("last-frame", "newest"))
	}
	return hints
}
