package editor

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// fakeEditor writes a program that notes its arguments, each on a line, in the file that it returns.
func fakeEditor(t *testing.T, name string) (program, noted string) {
	// Debian 12's wine cannot do what RemoveAll needs, and t.TempDir would fail the test for that.
	folder, err := os.MkdirTemp("", "My Tools")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(folder) })
	program, noted = filepath.Join(folder, name), filepath.Join(folder, "noted")
	script := "#!/bin/sh\nprintf '%s\\n' \"$@\" >\"$NOTED\"\n"
	if runtime.GOOS == "windows" {
		program += ".cmd"
		script = "@echo off\r\n:next\r\nif \"%~1\"==\"\" exit /b\r\n>>\"%NOTED%\" echo %~1\r\nshift\r\ngoto next\r\n"
	}
	t.Setenv("NOTED", noted)
	if err := os.WriteFile(program, []byte(script), 0o777); err != nil {
		t.Fatal(err)
	}
	return program, noted
}

func TestEachEditorIsToldTheLineInItsOwnWay(t *testing.T) {
	type example struct{ name, setting, want string }
	examples := []example{
		{"vim", `PROGRAM`, "+7|my file's.ts"},
		{"hx", `"PROGRAM"`, "my file's.ts:7"},
		{"Code", `"PROGRAM" --wait --profile "for class"`, "--wait|--profile|for class|--goto|my file's.ts:7"},
		{"notepad", `PROGRAM`, "my file's.ts"},
		{"unheard-of", `"PROGRAM" -w`, "-w|my file's.ts"},
	}
	if runtime.GOOS != "windows" {
		examples = append(examples, example{"code", `'PROGRAM' --wait`, "--wait|--goto|my file's.ts:7"})
	}
	for _, e := range examples {
		program, noted := fakeEditor(t, e.name)
		setting := strings.Replace(e.setting, "PROGRAM", program, 1)
		output, err := editorCommand(setting, "my file's.ts", 7).CombinedOutput()
		arguments, _ := os.ReadFile(noted)
		if got := strings.NewReplacer("\r\n", "|", "\n", "|").Replace(string(arguments)); err != nil || got != e.want+"|" {
			t.Errorf("%s got %q, want %q. It ended with %v: %s", setting, got, e.want, err, output)
		}
	}
}
