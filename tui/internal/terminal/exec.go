package terminal

import (
	"os"
	"os/exec"

	tea "github.com/charmbracelet/bubbletea"
)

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
