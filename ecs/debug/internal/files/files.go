// Package files writes the files that users name.
package files

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/natefinch/atomic"
)

// Write replaces a file in one go, so that a crash or a full disk leaves the old one whole.
func Write(path string, data []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("cannot write %s: it is a folder or a device. Name a file", path)
	}
	if _, err := os.Stat(filepath.Dir(path)); err != nil {
		return fmt.Errorf("cannot write %s: there is no folder %s", path, filepath.Dir(path))
	}
	// The replacement takes the permissions of the file that is there. Without one it would be private.
	placeholder, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o666)
	isNew := err == nil
	if isNew {
		placeholder.Close()
	}
	if err := atomic.WriteFile(path, bytes.NewReader(data)); err != nil {
		if isNew {
			os.Remove(path)
		}
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

// Expand reads a leading ~/ as the home folder, as a shell would have.
func Expand(path string) (string, error) {
	rest, inHome := strings.CutPrefix(path, "~/")
	if !inHome {
		return path, nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, rest), err
}
