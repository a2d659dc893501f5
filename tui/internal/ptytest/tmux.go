package ptytest

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// StartShell runs a shell with job control inside a tmux of its own, and waits
// for its prompt, "ready$". It skips the test if tmux is not installed.
func StartShell(t testing.TB, options Options) *Session {
	t.Helper()
	if _, err := exec.LookPath("tmux"); err != nil {
		t.Skip("tmux is not installed")
	}
	folder, err := os.MkdirTemp("", "tmux") // t.TempDir can be too long for a socket
	if err != nil {
		t.Fatal(err)
	}
	socket := filepath.Join(folder, "socket")
	options.Env = append([]string{"TMUX="}, options.Env...)
	s := Start(t, options, "tmux", "-S", socket, "-f", os.DevNull, "new-session", "env 'PS1=ready$ ' sh -i")
	t.Cleanup(func() {
		_ = exec.Command("tmux", "-S", socket, "kill-server").Run()
		_ = os.RemoveAll(folder)
	})
	s.WaitFor("ready$")
	return s
}
