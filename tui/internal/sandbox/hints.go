package sandbox

import (
	"slices"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/panel"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/session"
)

func hint(action, label string) panel.Hint { return panel.Hint{Action: action, Label: label} }

// hints suggests the next useful keys, the most useful first.
func (m *Sandbox) hints(status session.Status, now time.Time) []panel.Hint {
	switch _, slow := m.session.Busy(now); {
	case m.quitting:
		return []panel.Hint{hint("quit", "quit"), hint("record", "write a recording"), hint("close", "stay")}
	case m.capturing:
		return []panel.Hint{hint("capture", "every key goes to the sim: take them back")}
	case m.help != nil:
		return []panel.Hint{hint("list.down", "more"), hint("list.choose", "do it"), hint("close", "close"), hint("quit", "quit")}
	case slow:
		return []panel.Hint{hint("close", "cancel"), hint("quit", "quit")}
	}
	var hints []panel.Hint
	if m.guide != nil {
		hints = slices.Clone(m.guide.Hints())
	}
	if status.Live {
		hints = append(hints, hint("close", "keep the old future"))
	}
	if status.Comparing && m.guide == nil {
		hints = append(hints, hint("ghosts", "hide ghosts"))
	}
	if m.message.text != "" && m.message.tone == panel.Notice && status.Undoable > 0 && !status.InPast {
		hints = append(hints, hint("undo", "undo"), hint("ghosts", "ghosts"))
	}
	if m.plan.Maximised || m.plan.Drawer != "" {
		hints = append(hints, hint("close", "close"))
	}
	own := m.panels[m.plan.Focus].Hints()
	if m.plan.Focus == panel.WorldName {
		return slices.Concat(hints, timeHints(status), own, finerHints(status), []panel.Hint{
			hint("tables", "tables"), hint("console", "console"), hint("close", "menu"), hint("quit", "quit"), hint("next-panel", "panels"),
		})
	}
	return slices.Concat(hints, own, timeHints(status), finerHints(status), []panel.Hint{hint("next-panel", "next")})
}

func timeHints(status session.Status) []panel.Hint {
	if status.Playing {
		return []panel.Hint{
			hint("play", "pause"), hint("back-frame", "back"), hint("slower", "slower"), hint("faster", "faster"),
			hint("frame-rate", "frame rate"), hint("lag-spike", "lag"),
		}
	}
	hints := []panel.Hint{hint("play", "play"), hint("step-frame", "frame"), hint("step-system", "system")}
	switch {
	case status.MidFrame:
		hints = append(hints, hint("back-system", "back a system"))
	case status.Position.Frame > 0:
		hints = append(hints, hint("back-frame", "back"))
	}
	if len(status.Stops) > 0 {
		hints = append(hints, hint("continue", "next stop"), hint("reverse", "last stop"))
	}
	if status.InPast {
		hints = append(hints, hint("last-frame", "newest"))
	}
	return hints
}

// finerHints are for what room is left.
func finerHints(status session.Status) []panel.Hint {
	if status.Playing {
		return nil
	}
	return []panel.Hint{hint("step-fixed", "fixed step")}
}
