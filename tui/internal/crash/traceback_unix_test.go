//go:build unix

package crash

import (
	"bufio"
	"strings"
	"testing"
)

func TestATracebackIsToldFromOtherOutput(t *testing.T) {
	const (
		stack     = "goroutine 7 [running]:\nmain.burn()\n\t/main.go:9\n"
		recovered = "panic: caught\ngoroutine 1 [running]:\nruntime/debug.Stack()\n\t/stack.go:26\n\n"
	)
	for _, test := range []struct{ output, others, cause, stack string }{
		{"hello\nno end", "hello\nno end", "", ""},
		{"hello\npanic: boom\n\n" + stack + "\ngoroutine 1 [sleep]:\n", "hello\n", "panic: boom", stack},
		{recovered + "bye\n", recovered + "bye\n", "", ""},
		{
			"runtime: goroutine stack exceeds 1000000000-byte limit\nfatal error: stack overflow\n\nruntime stack:\nruntime.throw()\n\n" + stack,
			"", "fatal error: stack overflow", stack,
		},
		{"fatal error: runtime: out of memory\n\n" + stack, "", "out of memory.", ""},
	} {
		var others strings.Builder
		s := make(status, statusSize)
		s.setSystem("burn")
		r := readTraceback(bufio.NewReader(strings.NewReader(test.output)), &others).report(s)
		if others.String() != test.others || !strings.HasPrefix(r.cause, test.cause) || r.stack != test.stack || r.system != "burn" {
			t.Errorf("%q passed on %q, and gave %+v", test.output, &others, r)
		}
	}
}
