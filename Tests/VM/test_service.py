"""The hardened units, from the installed package."""

import json
import os
import pwd
import re
import signal
from pathlib import Path

from guest import NOBODY, GuestTest, run, unit_property, wait_for
from hardware import Hub, attribute, find_device, settings_of, udev_property

SERVICE = "parallaxd.service"


def journal(priority):
    invocation = unit_property(SERVICE, "InvocationID")
    return run("journalctl", "-o", "cat", "-p", priority, f"_SYSTEMD_INVOCATION_ID={invocation}")


class ServiceTest(GuestTest):
    def test_an_unprivileged_client_starts_it_and_gets_buffered_offsets(self):
        Hub(self)
        self.assertEqual(unit_property(SERVICE, "ActiveState"), "inactive")
        client = self.connect()
        client.expect(3, 1)
        self.assertEqual(client.method("gyroscope"), "buffered")
        process = Path("/proc", unit_property(SERVICE, "MainPID"))
        self.assertEqual(process.owner(), "parallaxd")
        lines = run("parallaxctl", "watch", "--count", "1", user=NOBODY).splitlines()
        self.assertEqual(json.loads(lines[-1])["type"], "offset")
        self.assertEqual(journal("err"), "")
        self.assertNotIn("WARNING", journal("info"))  # libiio's own

    def test_udev_gives_it_the_buffer_of_the_gyroscope_alone(self):
        Hub(self)
        for name, group in [("gyro_3d", "parallaxd"), ("accel_3d", "root")]:
            device = find_device(name)
            self.assertEqual(Path("/dev", device.name).group(), group)
            self.assertEqual((device / "buffer/enable").group(), group)
        self.assertIn("iio-buffer-accel", udev_property("accel_3d", "IIO_SENSOR_PROXY_TYPE"))

    def test_a_sensor_whose_driver_loads_after_the_service(self):
        # Each module is listed before those that it needs.
        for line in Path("/proc/modules").read_text().splitlines():
            if re.match(r"hid_sensor|bmi160|inv_|st_lsm|industrialio|kfifo_buf", line):
                run("rmmod", line.split()[0])
        self.assertNotIn("iio", Path("/proc/devices").read_text())

        hub = Hub(self, plugged=False)
        client = self.connect()
        wait_for("no-sensor", client.state)
        hub.send("plug")
        client.expect(3, 1)
        wait_for("buffered", lambda: client.method("gyroscope"))

    def test_reload_applies_a_new_config_and_survives_a_broken_one(self):
        Hub(self)
        # No watch on a folder sees an edit made through a hard link, so only the reload can tell.
        target = Path("/srv/hidden/test.conf")
        self.write(target, "")
        alias = Path("/srv/alias.conf")
        alias.hardlink_to(target)
        self.addCleanup(alias.unlink)
        link = Path("/etc/parallaxd.conf.d/test.conf")
        link.symlink_to(target)
        self.addCleanup(link.unlink)
        client = self.connect()
        client.expect(3, 1)

        alias.write_text("invert = x\n")
        run("systemctl", "reload", SERVICE)
        client.expect(-3, 1)
        alias.write_text("strength = nan\n")
        run("systemctl", "reload", SERVICE)
        wait_for(True, lambda: "test.conf" in journal("warning"))
        self.assertEqual(client.status()["settings"]["invert"], "x")
        wait_for("active", lambda: unit_property(SERVICE, "ActiveState"))

    def test_after_kill_9_no_buffer_stays_on_and_clients_are_served(self):
        Hub(self)
        before = settings_of("gyro_3d")
        for reconnect_at_once in (False, True):
            client = self.connect()
            client.expect(3, 1)
            self.assertEqual(attribute("gyro_3d", "buffer/enable"), "1")
            os.kill(int(unit_property(SERVICE, "MainPID")), signal.SIGKILL)
            wait_for(True, lambda client=client: client.is_closed)
            if reconnect_at_once:
                client = self.connect()
                client.expect(3, 1)
                self.assertEqual(client.method("gyroscope"), "buffered")
                client.close()
            wait_for(before, lambda: settings_of("gyro_3d"))

    def test_the_watchdog_is_fed_and_replaces_a_hung_daemon(self):
        self.drop_in(SERVICE, "[Service]\nWatchdogSec=6\nLimitCORE=0\n")
        wait_for("no-sensor", self.connect().state)
        first = unit_property(SERVICE, "MainPID")
        ping = int(unit_property(SERVICE, "WatchdogTimestampMonotonic"))
        wait_for(
            True, lambda: int(unit_property(SERVICE, "WatchdogTimestampMonotonic")) > ping + 6e6
        )
        self.assertEqual(unit_property(SERVICE, "MainPID"), first)
        os.kill(int(first), signal.SIGSTOP)
        wait_for(True, lambda: unit_property(SERVICE, "MainPID") not in (first, "0"))
        wait_for("no-sensor", self.connect().state)

    def test_the_documented_drop_in_restricts_the_socket_to_a_group(self):
        run("useradd", "--user-group", "motion")
        self.addCleanup(run, "userdel", "motion")
        self.addCleanup(run, "systemctl", "restart", "parallaxd.socket")
        self.drop_in("parallaxd.socket", "[Socket]\nSocketGroup=motion\nSocketMode=0660\n")
        run("systemctl", "restart", "parallaxd.socket")
        self.assertRaises(PermissionError, self.connect)
        group = pwd.getpwnam("motion").pw_gid
        status = run("parallaxctl", "status", "--json", user=NOBODY, extra_groups=[group])
        self.assertIn("state", json.loads(status))


class PauseTest(GuestTest):
    """Whether each source of a pause gets through the unit's sandbox."""

    def setUp(self):
        super().setUp()
        Hub(self)
        self.client = self.connect()
        self.client.expect(3, 1)

    def expect_pause(self, reason):
        wait_for((reason, (0, 0)), lambda: (self.client.state(), self.client.offset()))
        wait_for("0", lambda: attribute("gyro_3d", "buffer/enable"))

    def test_power_profiles_daemon(self):
        name = ["net.hadess.PowerProfiles", "/net/hadess/PowerProfiles", "net.hadess.PowerProfiles"]
        choose = ["busctl", "set-property", *name, "ActiveProfile", "s"]
        self.addCleanup(run, *choose, "balanced")
        run(*choose, "power-saver")
        self.expect_pause("power-saver")
        run(*choose, "balanced")
        self.client.expect(3, 1)

    def test_the_flag_file_in_a_new_folder(self):
        self.write("/run/parallaxd/power-saver", "")
        self.expect_pause("power-saver")
        run("rm", "-r", "/run/parallaxd")
        self.client.expect(3, 1)

    def test_a_saved_drop_in(self):
        self.write("/etc/parallaxd.conf.d/still.conf", "reduce-motion = on\n")
        self.expect_pause("reduce-motion")
        Path("/etc/parallaxd.conf.d/still.conf").unlink()
        self.client.expect(3, 1)

    def test_a_real_login_in_the_background_and_locked(self):
        login = ["XDG_SESSION_TYPE=wayland", "XDG_SEAT=seat0", "XDG_VTNR=7"]
        options = ["--unit=desktop", f"--uid={NOBODY}", "--property=PAMName=runuser-l"]
        run("systemd-run", *options, *(f"--setenv={word}" for word in login), "sleep", "infinity")
        self.addCleanup(run, "loginctl", "terminate-seat", "seat0")
        self.expect_pause("locked")
        run("busybox", "chvt", "7")
        self.addCleanup(run, "busybox", "chvt", "1")
        self.client.expect(3, 1)
        name = run("loginctl", "show-seat", "--value", "--property=ActiveSession", "seat0")
        logind = ["busctl", "call", "org.freedesktop.login1"]
        manager = ["/org/freedesktop/login1", "org.freedesktop.login1.Manager"]
        path = run(*logind, *manager, "GetSession", "s", name).split('"')[1]
        set_hint = [*logind, path, "org.freedesktop.login1.Session", "SetLockedHint", "b"]
        run(*set_hint, "true")
        self.expect_pause("locked")
        run(*set_hint, "false")
        self.client.expect(3, 1)

    def test_suspend(self):
        # The kernel freezes every process for a few seconds, then wakes without a wake-up source.
        Path("/sys/power/pm_test").write_text("freezer")
        wait_for(True, lambda: "parallaxd" in run("systemd-inhibit", "--list"))
        run("systemctl", "suspend")
        wait_for(True, lambda: "sleep" in [m.get("reason") for m in self.client.all("state")])
        wait_for("active", self.client.state)
        self.client.expect(3, 1)
        wait_for("buffered", lambda: self.client.method("gyroscope"))
        self.assertEqual(Path("/sys/power/suspend_stats/success").read_text(), "1\n")
