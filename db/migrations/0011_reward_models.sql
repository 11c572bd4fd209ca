ALTER TABLE `models` ADD `reward` text;--> statement-breakpoint
ALTER TABLE `models` ADD `extra_body` text;--> statement-breakpoint
ALTER TABLE `replies` ADD `details` text;--> statement-breakpoint
-- These reports are now worked out differently, and are made again when they are next asked for.
DELETE FROM `reports` WHERE `name` = 'necessity' OR `name` LIKE 'bestOfN%';
