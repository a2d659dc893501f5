package sandbox

import (
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/panel"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/picture"
)

// askScreenshot takes the picture first, so that its own prompt is not in it.
func askScreenshot(m *Sandbox) {
	screen := canvas.New(m.workspace.picture.Size())
	m.Draw(screen, m.now)
	m.workspace.theme.Opaque().Paint(screen)
	m.layers.push(newPrompt(m, panel.Question{Label: "save the screen as", Text: fileName(m, ".png"), Answer: func(name string) panel.Request {
		name = strings.TrimSpace(name)
		if err := saveScreen(m.session.Path(name), screen); err != nil {
			m.messages.say(panel.Failure, err.Error())
		} else {
			m.messages.flash(panel.Notice, "Saved the screen as "+name+".")
		}
		return panel.Request{}
	}}))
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
