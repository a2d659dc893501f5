package ptytest

import (
	"os/signal"
	"strings"
	"syscall"
	"testing"
)

func TestAScreenShowsOnlyOnceItIsWhole(t *testing.T) {
	s := Start(t, Options{}, "sh", "-c", `printf 'old %sheader' "$0"; read line; printf 'panels%s' "$1"`, beginScreen, endScreen)
	s.WaitUntil("the first half", func(string) bool { return strings.Contains(s.Output(), "header") })
	if screen := s.Screen(); strings.TrimSpace(screen) != "old" {
		t.Errorf("the screen shows %q", screen)
	}
	s.Send(Enter)
	s.WaitFor("header", "panels")
}

func TestAProgramGetsASignalThatTheTestsIgnore(t *testing.T) {
	signal.Ignore(syscall.SIGHUP) // as nohup does
	s := Start(t, Options{}, "sh", "-c", "kill -HUP $$; exit 7")
	if status := s.Wait(); status != -1 {
		t.Errorf("exit status %d, want death by the signal", status)
	}
}
