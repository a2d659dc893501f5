package menu

import (
	"context"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene/stage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/session"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/worldview"
)

// A preview plays the sim under the cursor.
type preview struct {
	cancel context.CancelFunc
	// session is nil until the sim has loaded, and for good after err.
	session *session.Session
	err     error
	view    worldview.View
	picture canvas.Canvas
}

type openedMsg struct {
	preview *preview
	session *session.Session
	err     error
}

func newPreview(ctx context.Context, item Item) (*preview, tea.Cmd) {
	ctx, cancel := context.WithCancel(ctx)
	p := &preview{cancel: cancel}
	return p, func() tea.Msg {
		run, err := item.Load()
		if err != nil {
			return openedMsg{p, nil, err}
		}
		s, err := session.Preview(ctx, run)
		return openedMsg{p, s, err}
	}
}

func (p *preview) update(msg tea.Msg, now time.Time) {
	switch msg := msg.(type) {
	case openedMsg:
		if msg.preview == p {
			p.session, p.err = msg.session, msg.err
			if p.err == nil {
				p.session.Play(now)
			}
		}
	case session.Ticks:
		if p != nil && p.session != nil {
			p.session.Tick(msg)
		}
	case session.Done:
		if p != nil && p.session != nil {
			p.session.Finish(msg, now)
		}
	}
}

func (p *preview) work(now time.Time) tea.Cmd {
	if p.session == nil {
		return nil
	}
	if job := p.session.Work(now); job != nil {
		return func() tea.Msg { return job() }
	}
	return nil
}

func (p *preview) draw(c canvas.Canvas, th *theme.Theme) {
	width, height := c.Size()
	if p.err != nil {
		c.Draw(1, 0, text.Paragraph(th.Error.Render(english.SafeLines(trace.WithLog(p.err))), width-2))
		return
	}
	if w, h := p.picture.Size(); w != width || h != height {
		p.picture = canvas.New(width, height)
	}
	if p.session != nil && p.session.Idle() {
		p.picture.Clear()
		p.view.Draw(p.picture, th, stage.Of(p.session.View().World), worldview.Marks{})
	}
	c.Copy(p.picture)
}
