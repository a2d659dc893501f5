package script

import "io/fs"

// withoutFile refuses to open one file: see [Options].
type withoutFile struct {
	fs.FS
	name string
}

func (w withoutFile) Open(name string) (fs.File, error) {
	if name == w.name {
		return nil, fs.ErrPermission
	}
	return w.FS.Open(name)
}
