package sandbox

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/keymap"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/panel"
)

// helpLayer shows the keys and the script API. Any action closes it and is then done, as is a row that is chosen.
type helpLayer struct {
	*Sandbox
	help *panel.Help
}

func openHelp(m *Sandbox) {
	keys := slices.DeleteFunc(slices.Clone(m.keys), func(b keymap.Binding) bool { return b.Group == "Lessons" && m.guide == nil })
	m.layers.push(helpLayer{m, panel.NewHelp(keys, m.workspace.plan.Focus)})
}

func (l helpLayer) action(stroke keymap.Stroke) string { return l.keys.Action(stroke, "help") }

func (l helpLayer) press(stroke keymap.Stroke, action string) bool {
	if api := l.help.API(); api != nil && api.Typing() && api.Type(stroke, action) {
		return true
	}
	if strings.HasPrefix(action, "list.") {
		action = l.help.Act(action)
	}
	return l.leaveFor(action)
}

func (l helpLayer) click(g keymap.Gesture) bool {
	at := image.Pt(g.X, g.Y)
	switch {
	case g.Kind == ecs.Scroll:
		return l.press(keymap.Stroke{}, g.ListAction())
	case l.bars.ActionAt(at) != "":
		return l.press(keymap.Stroke{}, l.bars.ActionAt(at))
	}
	return l.leaveFor(l.help.Click(at))
}

// leaveFor closes the help and does an action, unless that is "".
func (l helpLayer) leaveFor(action string) bool {
	if action == "" {
		return true
	}
	l.layers.pop()
	if action == "close" || action == "help" || l.layers.panels().act(action) {
		return true
	}
	l.layers.push(l) // The input will come again, and must mean the same then.
	return false
}

func (l helpLayer) hints() []panel.Hint {
	switch api := l.help.API(); {
	case api == nil:
		return []panel.Hint{
			hint("list.expand", "next page"), hint("list.down", "next key"), hint("list.choose", "do it"),
			hint("list.filter", "search API"), hint("close", "close"), hint("quit", "quit"),
		}
	case api.Typing():
		return []panel.Hint{hint("list.down", "next name"), hint("list.choose", "stop typing"), hint("close", "clear")}
	}
	return []panel.Hint{
		hint("list.filter", "search"), hint("list.down", "next name"), hint("list.expand", "next page"),
		hint("close", "close"), hint("quit", "quit"),
	}
}

func (l helpLayer) draw(_ canvas.Canvas, screen regions) {
	releases := "This terminal does not report when you release a key, so the sandbox has to guess."
	if l.keyReleases {
		releases = "This terminal reports when you release a key."
	}
	status := l.session.Status()
	l.help.Draw(screen.body, l.workspace.theme, fmt.Sprintf(
		"Other keys go to the sim. While it is paused, one press holds a key and the next releases it. %s History uses %d of %d MiB. %s",
		releases, status.Memory>>20, status.Budget>>20, english.Safe(describeReruns(status))))
}
