i18n.gettext('catchflow', preset: 'glib')
