package sandbox

import (
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/panel"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/terminal"
)

func askLink(m *Sandbox) {
	if m.workspace.options.Link == nil {
		m.messages.say(panel.Plain, "Links are for the browser. Here, `share FILE` in the console writes the run.")
		return
	}
	m.session.Pause(m.now)
	m.layers.push(newPrompt(m, panel.Question{Label: "a note for the link (or none):", Answer: func(note string) panel.Request {
		m.session.Share(strings.TrimSpace(note))
		return panel.Request{}
	}}))
}

func (m *Sandbox) copyLink(shared []byte) {
	link, err := m.workspace.options.Link(shared)
	if err != nil {
		m.messages.say(panel.Failure, err.Error())
		return
	}
	m.send(terminal.Copy(link))
	m.messages.flash(panel.Notice, "Copied a link. It holds this run and its script, and opens just here.")
}
