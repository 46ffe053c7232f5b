package process

import (
	"errors"
	"strings"
	"time"
)

// ParseTimeout reads a time such as 90s or 5m. A bare number is seconds, as for timeout(1).
func ParseTimeout(text string) (time.Duration, error) {
	text = strings.TrimSpace(text)
	if strings.Trim(text, "0123456789.") == "" {
		text += "s"
	}
	timeout, err := time.ParseDuration(text)
	if err != nil || timeout <= 0 {
		return 0, errors.New("give a time above 0, such as 30s or 5m")
	}
	return timeout, nil
}
