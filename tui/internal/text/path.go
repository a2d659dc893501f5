package text

import (
	"os"
	"path/filepath"

	"github.com/charmbracelet/x/ansi"
)

// ShortPath writes a path from the current folder or from the home folder, if it lies below one.
func ShortPath(path string) string {
	absolute, _ := filepath.Abs(path) // Where one of these fails, the path stays long.
	current, _ := os.Getwd()
	home, _ := os.UserHomeDir()
	if below, err := filepath.Rel(current, absolute); err == nil && filepath.IsLocal(below) {
		return below
	}
	if below, err := filepath.Rel(home, absolute); err == nil && filepath.IsLocal(below) {
		return filepath.Join("~", below)
	}
	return path
}

// TruncateLeft cuts the start off a line that is too wide, for a path, whose end says most.
func TruncateLeft(line string, width int) string {
	if excess := Width(line) - max(1, width); excess > 0 {
		return ansi.TruncateLeft(line, excess+1, "…")
	}
	return line
}
