#!/bin/busybox sh
# shellcheck shell=sh
# The emulated machine's first process. It measures as an ordinary user.
/bin/busybox --install -s /bin
export PATH=/bin
mount -t proc proc /proc
mount -t sysfs sysfs /sys
mount -t devtmpfs devtmpfs /dev
echo 'user:x:1000:1000::/tmp:/bin/sh' >/etc/passwd
chmod 755 / /bin /lib /etc
chmod 1777 /tmp
cd /tmp || exit

echo 3 >/proc/sys/kernel/perf_event_paranoid
echo "== forbidden"
su user -c 'perfward doctor --json -'
echo 2 >/proc/sys/kernel/perf_event_paranoid
su user -c 'sh /measure.sh'
poweroff -f
