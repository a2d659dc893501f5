package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
)

// checkDestination reports why a file could not be written, where that shows beforehand.
func checkDestination(path string) error {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return fmt.Errorf("cannot write %s: it is a folder. Name a file in it", path)
	}
	if _, err := os.Stat(filepath.Dir(path)); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("cannot write %s: there is no folder %s", path, filepath.Dir(path))
	}
	return nil
}

// writeFile replaces a file whole or not at all.
func writeFile(path string, data []byte) error {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		if err = atomic.WriteFile(path, bytes.NewReader(data)); err == nil {
			err = os.Chmod(path, 0o644) // it began as a private temporary file
		}
	case !info.Mode().IsRegular():
		// Renaming onto a device or a named pipe would replace it.
		err = os.WriteFile(path, data, 0)
	default:
		var target string
		if target, err = filepath.EvalSymlinks(path); err == nil {
			err = atomic.WriteFile(target, bytes.NewReader(data))
		}
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}
