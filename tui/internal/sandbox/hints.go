package sandbox

import (
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/panel"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/session"
)

func hint(action, label string) panel.Hint { return panel.Hint{Action: action, Label: label} }

func (l *panelsLayer) hints() []panel.Hint {
	if busy, slow := l.session.Busy(l.now); slow && busy.Replaying {
		return []panel.Hint{hint("reload", "keep the world instead"), hint("close", "cancel"), hint("quit", "quit")}
	} else if slow {
		return []panel.Hint{hint("close", "cancel"), hint("quit", "quit")}
	}
	status, plan, message := l.session.Status(), l.workspace.plan, l.messages.latest
	var hints []panel.Hint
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
	own := l.workspace.panels[plan.Focus].Hints()
	if plan.Focus == panel.WorldName {
		screens := []panel.Hint{hint("next-panel", "panel"), hint("console", "console")}
		if l.script().Entry != "" {
			screens = slices.Insert(screens, 0, hint("edit", "edit"))
		}
		return slices.Concat(hints, timeHints(status), own, screens, rareHints(status), []panel.Hint{hint("close", "menu")}, modelHints, []panel.Hint{hint("quit", "quit")})
	}
	return slices.Concat(hints, own, timeHints(status), rareHints(status), []panel.Hint{hint("next-panel", "next")})
}

func timeHints(status session.Status) []panel.Hint {
	if status.Playing {
		return []panel.Hint{hint("play", "pause"), hint("step-frame", "frame"), hint("slower", "slower"), hint("faster", "faster")}
	}
	hints := []panel.Hint{hint("play", "play"), hint("step-frame", "frame"), hint("step-system", "system"), hint("step-row", "row")}
	if status.HasLines {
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

var modelHints = []panel.Hint{hint("memory", "memory"), hint("stages", "stages")}

// rareHints take what room is left in a wide window.
func rareHints(status session.Status) []panel.Hint {
	if status.Playing {
		return []panel.Hint{hint("frame-rate", "frame rate"), hint("lag-spike", "lag spike"), hint("tables", "tables")}
	}
	return []panel.Hint{hint("step-fixed", "fixed step"), hint("tables", "tables")}
}
