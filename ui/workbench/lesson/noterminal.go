package lesson

import "context"

func (noTerminal) Copy(context.Context, string) (note string, err error) { return "", nil }

func (noTerminal) WhyNoSuspend() string { return "there is no terminal" }
