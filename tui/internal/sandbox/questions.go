package sandbox

import (
	"path/filepath"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/command"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/panel"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/picture"
)

// ask opens a prompt whose answer, unless it is blank, becomes a command.
func ask(m *Sandbox, label, suggestion string, toCommand func(answer string) command.Command) {
	m.layers.push(newPrompt(m, panel.Question{Label: label, Text: suggestion, Answer: func(answer string) panel.Request {
		answer = strings.TrimSpace(answer)
		if answer == "" {
			return panel.Request{}
		}
		return panel.Request{Command: toCommand(answer)}
	}}))
}

func askCondition(m *Sandbox) {
	ask(m, "stop when", "", func(condition string) command.Command { return command.Break{Condition: condition} })
}

func askRecording(m *Sandbox) {
	ask(m, "record to", fileName(m, ".esrec"), func(file string) command.Command { return command.Record{File: file} })
}

func askScene(m *Sandbox) {
	ask(m, "save the world as", fileName(m, ".esscene"), func(file string) command.Command { return command.Save{File: file} })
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

func askReload(m *Sandbox) {
	if m.rebuilder.child != nil {
		askRebuild(m)
		return
	}
	if m.session.Run().Digest == "" {
		m.messages.say(panel.Plain, "This sim is built in, so it has no files to reload.")
		return
	}
	openDialog(m, "Reload",
		"A replay runs the new code from frame 0 with your input and edits, as each save does. Keeping the world goes on from here with the same values.",
		choice{letter: "r", label: "replay", do: func(m *Sandbox) { m.session.Reload(m.workspace.chosen) }},
		choice{letter: "k", label: "keep the world", do: func(m *Sandbox) { m.session.ReloadKeeping() }},
	)
}

// askHandIn saves the editor's text first. If that fails, the screen says why, and nothing is handed in.
func askHandIn(m *Sandbox) {
	if m.guide == nil || m.code.editor != nil && !m.saveCode() {
		return
	}
	askToWrite(m, "hand in as", "hand-in.zip", func(name string) (string, error) {
		if name != "" && filepath.Ext(name) == "" {
			name += ".zip"
		}
		contents, err := m.guide.HandIn(m.session.Path(name))
		return "Wrote " + name + ", with " + contents + ".", err
	})
}

// askToWrite asks for the name of a file, and then shows the news or the error of writing it.
func askToWrite(m *Sandbox, label, suggestion string, write func(name string) (news string, err error)) {
	m.layers.push(newPrompt(m, panel.Question{Label: label, Text: suggestion, Answer: func(name string) panel.Request {
		if news, err := write(strings.TrimSpace(name)); err != nil {
			m.messages.say(panel.Failure, err.Error())
		} else {
			m.messages.flash(panel.Notice, news)
		}
		return panel.Request{}
	}}))
}

// askScreenshot takes the picture first, so that its own prompt is not in it.
func askScreenshot(m *Sandbox) {
	screen := canvas.New(m.workspace.picture.Size())
	m.Draw(screen, m.now)
	m.workspace.theme.Opaque().Paint(screen)
	askToWrite(m, "save the screen as", fileName(m, ".png"), func(name string) (string, error) {
		return "Saved the screen as " + name + ".", saveScreen(m.session.Path(name), screen)
	})
}

func saveScreen(path string, screen canvas.Canvas) error {
	format, err := picture.FormatOf(path)
	if err != nil {
		return err
	}
	encoder := format.New()
	if err := encoder.Add(screen, 0); err != nil {
		return err
	}
	data, err := encoder.Bytes()
	if err != nil {
		return err
	}
	return userfile.Write(path, format.Kind, data)
}
