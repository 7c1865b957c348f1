"""The kernel's drivers for I2C chips, read by the service beside iio-sensor-proxy."""

from guest import GuestTest, wait_for
from hardware import POSES, Chip, Proxy, settings_of, udev_property


class ChipTest(GuestTest):
    def check(self, chip):
        chip.attach(self)
        self.assertEqual(
            udev_property(chip.accelerometer, "IIO_SENSOR_PROXY_TYPE"), "iio-poll-accel"
        )
        chip.hold("normal")
        proxy = Proxy(self)
        proxy.expect("normal")
        before = [settings_of(chip.gyroscope), settings_of(chip.accelerometer)]

        client = self.connect()
        for pose, (_, offset) in POSES.items():
            chip.hold(pose)
            client.expect(*offset, pose)
            proxy.expect(pose)
        self.assertEqual(client.method("gyroscope"), "polled")
        client.close()
        wait_for(before, lambda: [settings_of(chip.gyroscope), settings_of(chip.accelerometer)])

    def test_bmi160(self):
        power_on = {0x00: [0xD1], 0x40: [0x28, 0x03, 0x28, 0x00]}
        self.check(Chip("bmi160", "bmi160", "bmi160", power_on, 0x0C, 0x12, "<"))

    def test_mpu6050(self):
        self.check(Chip("mpu6050", "mpu6050", "mpu6050", {0x75: [0x68]}, 0x43, 0x3B, ">"))

    def test_lsm6ds3_with_no_buffer(self):
        # Its reads wait for samples, so it is polled only if it is named.
        self.write("/etc/parallaxd.conf.d/named.conf", "gyroscope = lsm6ds3_gyro\n")
        self.check(
            Chip("lsm6ds3", "lsm6ds3_gyro", "lsm6ds3_accel", {0x0F: [0x69]}, 0x22, 0x28, "<")
        )
