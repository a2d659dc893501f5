package terminal

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"reflect"
	"runtime/debug"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/crash"
)

// updateTimeout is how long a model gets to return from Update once the run is over.
const updateTimeout = time.Second

// ErrInterrupted means that a signal ended the run, or that the terminal went away.
var ErrInterrupted = errors.New("interrupted")

// Run takes over the terminal and runs the model that start returns, until it
// quits. The terminal is restored before Run returns, so a panic comes back as
// an error with its stack, ready to print.
func Run(ctx context.Context, start func(*Terminal) tea.Model) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, crash.EndSignals()...)
	defer signal.Stop(signals)

	t, err := newTerminal(stop)
	if err != nil {
		return err
	}
	defer crash.HoldScreen(t.release)()
	if err := t.takeOver(); err != nil {
		return err
	}
	defer t.close()

	done := make(chan struct{})
	go func() {
		defer close(done)
		defer t.recoverPanic()
		program := tea.NewProgram(host{t, start(t)}, tea.WithContext(ctx), tea.WithInput(nil), tea.WithOutput(io.Discard),
			tea.WithoutRenderer(), tea.WithoutCatchPanics(), tea.WithoutSignalHandler())
		t.Go(func() { t.forward(ctx, program.Send) })
		if _, err := program.Run(); err != nil {
			stop(err)
		}
	}()

	select {
	case <-done:
	case <-ctx.Done():
	case received := <-signals:
		stop(fmt.Errorf("%w: %v", ErrInterrupted, received))
	}
	select {
	case <-done:
	case <-time.After(updateTimeout):
	}
	return context.Cause(ctx)
}

// Go starts a goroutine whose panic ends the run in good order. The model's
// commands are covered already.
func (t *Terminal) Go(work func()) {
	go func() {
		defer t.recoverPanic()
		work()
	}()
}

func (t *Terminal) recoverPanic() {
	if value := recover(); value != nil {
		t.stop(fmt.Errorf("panic: %v\n\n%s", value, debug.Stack()))
	}
}

// Suspend is the command for Ctrl+Z. After fg the model gets a tea.ResumeMsg,
// and should release held keys and draw.
func Suspend() tea.Msg { return suspendMsg{} }

type suspendMsg struct{}

// host stands between Bubble Tea and the model.
type host struct {
	terminal *Terminal
	model    tea.Model
}

func (h host) Init() tea.Cmd { return h.recovering(h.model.Init()) }

func (h host) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch request := msg.(type) {
	case execMsg:
		return h.exec(request)
	case copyMsg:
		h.terminal.ifOwned(func() { h.terminal.screen.SetClipboard([]byte(request)) })
		return h, nil
	case suspendMsg:
		if !canSuspend {
			return h, nil
		}
		h.terminal.lend(stopUntilContinued)
		msg = tea.ResumeMsg{}
	case tea.WindowSizeMsg:
		h.terminal.ifOwned(h.terminal.display.Forget)
	}
	model, cmd := h.model.Update(msg)
	return host{h.terminal, model}, h.recovering(cmd)
}

// View is empty, because Bubble Tea calls it after every message.
func (host) View() string { return "" }

// recovering catches a panic in a command, and in those that it batches or sequences.
func (h host) recovering(cmd tea.Cmd) tea.Cmd {
	if cmd == nil {
		return nil
	}
	return func() tea.Msg {
		defer h.terminal.recoverPanic()
		msg := cmd()
		// The message of tea.Sequence is a list of commands whose type has no public name.
		if list := reflect.ValueOf(msg); list.Kind() == reflect.Slice && list.Type().Elem() == reflect.TypeFor[tea.Cmd]() {
			for i := range list.Len() {
				inner, _ := reflect.TypeAssert[tea.Cmd](list.Index(i))
				list.Index(i).Set(reflect.ValueOf(h.recovering(inner)))
			}
		}
		return msg
	}
}

// Exec is the command that lends the terminal to another program, such as an editor.
// Once that has ended, the model gets a tea.ResumeMsg and then the message of done.
func Exec(program *exec.Cmd, done func(error) tea.Msg) tea.Cmd {
	return func() tea.Msg { return execMsg{program, done} }
}

type execMsg struct {
	program *exec.Cmd
	done    func(error) tea.Msg
}

func (h host) exec(msg execMsg) (tea.Model, tea.Cmd) {
	var err error
	h.terminal.lend(func() {
		msg.program.Stdin, msg.program.Stdout, msg.program.Stderr = os.Stdin, os.Stdout, os.Stdout
		err = msg.program.Run()
	})
	model, cmd := h.Update(tea.ResumeMsg{})
	return model, tea.Batch(cmd, func() tea.Msg { return msg.done(err) })
}

// Copy is the command that puts a text on the system's clipboard, where the terminal allows that.
func Copy(text string) tea.Cmd { return func() tea.Msg { return copyMsg(text) } }

type copyMsg string
