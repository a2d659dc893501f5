package userfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// Exists reports whether anything has that path, even a link that leads nowhere.
func Exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// FreeName returns the first of base-1, base-2 and so on, each with the ending, that nothing has yet.
func FreeName(base, ending string) string {
	for n := 1; ; n++ {
		if name := fmt.Sprint(base, "-", n, ending); !Exists(name) {
			return name
		}
	}
}

// IsFolder reports whether a path leads to a folder.
func IsFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// IsFile reports whether a mode is that of a file, and not of a folder, a link, a device or a pipe.
// Use it in place of IsRegular: on Windows, Go calls the files in a OneDrive folder irregular.
func IsFile(mode fs.FileMode) bool { return (mode &^ fs.ModeIrregular).IsRegular() }

// FollowLinks is [filepath.EvalSymlinks]. That takes a junction of Windows for
// an irregular file and gives up, so a path through one stays as it is.
func FollowLinks(path string) (string, error) {
	target, err := filepath.EvalSymlinks(path)
	if errors.Is(err, syscall.ENOTDIR) && Exists(path) {
		return path, nil
	}
	return target, err
}
