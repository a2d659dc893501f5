package sandbox

import (
	"path/filepath"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/command"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/panel"
)

// ask opens a prompt whose answer, unless it is blank, becomes a command.
func ask(m *Sandbox, label, suggestion string, toCommand func(answer string) debug.Command) {
	m.layers.push(newPrompt(m, panel.Question{Label: label, Text: suggestion, Answer: func(answer string) panel.Request {
		answer = strings.TrimSpace(answer)
		if answer == "" {
			return panel.Request{}
		}
		return panel.Request{Command: toCommand(answer)}
	}}))
}

func askCondition(m *Sandbox) {
	ask(m, "stop when", "", func(condition string) debug.Command { return command.Break{Condition: condition} })
}

func askRecording(m *Sandbox) {
	ask(m, "record to", fileName(m, ".esrec"), func(file string) debug.Command { return command.Record{File: file} })
}

func askScene(m *Sandbox) {
	ask(m, "save the world as", fileName(m, ".esscene"), func(file string) debug.Command { return command.Save{File: file} })
}

// askFrame leaves the answer to the console, which also takes a system after the number.
func askFrame(m *Sandbox) {
	m.layers.push(newPrompt(m, panel.Question{Label: "go to frame", Answer: func(answer string) panel.Request {
		return panel.Request{Line: "goto " + answer}
	}}))
}

// fileName suggests a name that no earlier file is likely to have.
func fileName(m *Sandbox, extension string) string {
	name := filepath.Base(m.session.Run().Sim.Name)
	return strings.TrimSuffix(name, filepath.Ext(name)) + m.now.Format("-0102-150405") + extension
}
