package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"golang.org/x/term"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
)

// prompt takes lines from a person, with editing, history and completion. Neither a
// wrong line nor Ctrl+C during a long one ends it.
func (c console) prompt(ctx context.Context) error {
	fmt.Fprintln(c.stderr, "Type help for the commands. Tab completes, and Ctrl+D quits.")
	editor := term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{os.Stdin, c.stderr.file}, "")
	editor.AutoCompleteCallback = func(line string, cursor int, key rune) (string, int, bool) {
		if key != '\t' {
			return "", 0, false
		}
		choices := c.timeline.Complete(line[:cursor])
		completed := commonPrefix(choices)
		if len(completed) <= cursor {
			printLines(editor, english.SafeLines(strings.Join(choices, "\n")))
			return line, cursor, true
		}
		return completed + line[cursor:], len(completed), true
	}
	for {
		editor.SetPrompt(fmt.Sprintf("frame %d> ", c.timeline.World().Position().Frame))
		line, err := c.readLine(editor)
		if errors.Is(err, io.EOF) {
			fmt.Fprintln(c.stderr)
			return nil
		}
		line = strings.TrimSpace(line)
		if err != nil || isQuit(line) {
			return err
		}
		err = c.exec(ctx, line)
		if stop, ok := errors.AsType[*interruption](err); ok && (stop.abandoned || stop.signal != os.Interrupt) || c.flush() != nil {
			return err
		}
		if err != nil {
			fmt.Fprintln(c.stderr, err)
		}
	}
}

// readLine keeps the terminal raw only while it reads, so that Ctrl+C is a signal at other times.
func (c console) readLine(editor *term.Terminal) (line string, err error) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	defer signal.Stop(signals)
	input := int(os.Stdin.Fd())
	cooked, err := term.MakeRaw(input)
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, term.Restore(input, cooked)) }()
	if width, height, err := term.GetSize(int(c.stderr.file.Fd())); err == nil && width > 0 {
		_ = editor.SetSize(width, height) // it can only fail to redraw
	}
	var typed string
	done := make(chan error, 1)
	go func() {
		var err error
		typed, err = editor.ReadLine()
		done <- err
	}()
	select {
	case err := <-done:
		return typed, err
	case received := <-signals:
		return "", &interruption{signal: received, abandoned: true}
	}
}

func commonPrefix(lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	prefix := []rune(lines[0])
	for _, line := range lines[1:] {
		for !strings.HasPrefix(line, string(prefix)) {
			prefix = prefix[:len(prefix)-1]
		}
	}
	return english.Safe(string(prefix))
}
